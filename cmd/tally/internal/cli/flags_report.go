package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/present"
	"github.com/tally/tally/store"
)

// reportOptions are the flags of report, which run, sql and the outputs of tally.toml share.
type reportOptions struct {
	selection selectOptions
	output    outputOptions
	showSQL   bool
}

func (o *reportOptions) register(a *app, cmd *cobra.Command) {
	o.selection.register(a, cmd)
	o.output.register(cmd)
	cmd.Flags().BoolVar(&o.showSQL, "show-sql", false, "print the report's SQL, ready for sqlite3, instead of running it")
}

// resolveNamed finds a report, and checks the flags against it and the files that are being read.
func (o *reportOptions) resolveNamed(a *app, name string, inputs ...string) (store.Definition, error) {
	d, err := a.findReport(name)
	switch {
	case err != nil:
		return d, err
	case isReportFile(name):
		inputs = append(inputs, name)
	case o.selection.params != nil:
		return d, usage("--param does not apply to "+name, "it is for a FILE.sql of your own")
	}
	return d, o.resolve(a, d, inputs...)
}

// resolve checks the flags against a report. It does not open the database.
func (o *reportOptions) resolve(a *app, d store.Definition, inputs ...string) error {
	if err := o.selection.resolveFor(a, d); err != nil {
		return err
	}
	usual := "table"
	if slices.Contains(formatNames(), d.Format) && o.selection.By == "" && o.selection.Compare == "" {
		usual = d.Format
	}
	if o.showSQL {
		// SQL has one format, whatever its file is called.
		o.output.formatName = "table"
	}
	if err := o.output.resolve(a, usual, inputs...); err != nil {
		return err
	}
	o.selection.MarkEmpty = o.output.format.ShowsNotes && !o.showSQL
	return o.resolveSplit(d)
}

func (o *reportOptions) resolveSplit(d store.Definition) error {
	if err := o.output.resolveSplit(); err != nil || o.output.split == "" {
		return err
	}
	kind := o.output.split
	if o.showSQL {
		return usage("--show-sql writes one file, so -o cannot hold {"+kind+"}", "--by "+kind+" shows the SQL for them all")
	}
	// A report can be split if it can be grouped. The other values only fill its parameters.
	trial := store.Selection{By: kind, Params: o.selection.Params, Since: "2000-01-01", Top: o.selection.Top}
	if d.Check(trial, "by") != nil {
		return cannotSplit(d, kind)
	}
	return nil
}

func (o *reportOptions) run(ctx context.Context, a *app, s *store.Store, d store.Definition) error {
	if o.showSQL {
		return o.printSQL(ctx, a, s, d)
	}
	return s.Read(ctx, func(r *store.Reader) error {
		return o.output.writeEach(ctx, a, r, d, o.selection.Selection, func(selection store.Selection) (content, error) {
			report, err := r.Prepare(d, selection)
			if err != nil {
				return nil, err
			}
			result, err := r.Query(report.Statement)
			if err != nil {
				return nil, err
			}
			a.warnOnce(report.Warnings...)
			t := present.Report(d, result, selection.By != "")
			t.Notes = slices.Concat(report.Notes, o.selection.paramNotes())
			return o.output.contentOf(a, t), nil
		})
	})
}

func (o *reportOptions) printSQL(ctx context.Context, a *app, s *store.Store, d store.Definition) error {
	// A query that reads no selected_ relation can be shown without a database.
	if !d.ReadsRelations() {
		s = store.NewInMemory()
		defer s.Close()
	}
	var report *store.Report
	err := s.Read(ctx, func(r *store.Reader) (err error) {
		report, err = r.Prepare(d, o.selection.Selection)
		return err
	})
	if err != nil {
		return err
	}
	// Nothing is printed until the Read has ended. Its end locks the file for a
	// moment, and a sqlite3 that reads the pipe would fail rather than wait.
	a.warn(report.Warnings...)
	script, err := report.Script()
	if err != nil {
		return err
	}
	return a.writeTo(ctx, o.output.path, textContent(script))
}
