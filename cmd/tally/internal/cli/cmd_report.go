package cli

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/present"
	"github.com/tally/tally/store"
)

// reportOptions are the flags of report, which run and sql share.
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

func newReport(a *app) *cobra.Command {
	var o reportOptions
	cmd := &cobra.Command{
		Use:   "report REPORT|FILE.sql",
		Short: "Print a report from the database",
		Long: "Print a built-in report, or one of your own from a file of SQL.\n\n" + reportList() + `
Your own report is one statement that only reads. The selecting flags narrow
selected_sales, selected_diary, selected_visits and selected_bigrams in it, and
fill :since, :until and :top. Any other :NAME takes a --param.`,
		Example: `  tally report top-flavors --kiosk park --kiosk pier
  tally report above-average --type run --period last-month --format table
  tally report top-bigram --top 10 --ignore school -o pairs.xlsx
  tally report kiosks --period last-month --compare previous
  tally report top-flavors --by month --top 1
  tally report top-flavors -o 'out/{kiosk}.html'
  tally report busy.sql --param least=100`,
		Args: takes("a report: "+strings.Join(reportNames(), ", ")+" or FILE.sql", 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return reportNames(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			d, err := o.resolveNamed(a, args[0])
			if err != nil {
				return err
			}
			return o.run(cmd.Context(), a, a.store(), d)
		},
	}
	o.register(a, cmd)
	return cmd
}

// resolveNamed finds a report, and checks the flags against it and the files that are being read.
func (o *reportOptions) resolveNamed(a *app, name string, inputs ...string) (store.Definition, error) {
	d, err := a.definition(name)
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

func (o *reportOptions) resolve(a *app, d store.Definition, inputs ...string) error {
	if err := o.selection.resolveFor(a, d); err != nil {
		return err
	}
	usual := "table"
	if slices.Contains(formatNames(), d.Format) && o.selection.By+o.selection.Compare == "" {
		usual = d.Format
	}
	if o.showSQL {
		// SQL has one format, whatever its file is called.
		o.output.name = "table"
	}
	if err := o.output.resolve(a, usual, inputs...); err != nil {
		return err
	}
	o.selection.MarkEmpty = o.output.format.ShowsNotes && !o.showSQL
	kind, err := splitKind(o.output.path)
	switch {
	case kind == "" || err != nil:
		return err
	case o.showSQL:
		return usage("--show-sql writes one file, so -o cannot hold {"+kind+"}", "--by "+kind+" shows the SQL for them all")
	case d.Check(store.Selection{By: kind, Params: o.selection.Params, Since: "2000-01-01", Top: o.selection.Top}, "by") != nil:
		return usage("-o with {"+kind+"} does not apply to "+cmp.Or(d.Name, "this SQL"), "it is for a report that takes --"+kind)
	}
	return nil
}

func (o *reportOptions) run(ctx context.Context, a *app, s *store.Store, d store.Definition) error {
	if o.showSQL {
		return o.printSQL(ctx, a, s, d)
	}
	return s.Read(ctx, func(r *store.Reader) error {
		var warned []store.Problem
		return a.writeEach(ctx, r, &o.output, d, o.selection.Selection, func(s store.Selection) (func(io.Writer) error, error) {
			report, err := r.Prepare(d, s)
			if err != nil {
				return nil, err
			}
			result, err := r.Query(report.Statement)
			if err != nil {
				return nil, err
			}
			warned = a.warnOnce(warned, report.Warnings)
			t := present.Report(d, result, s.By != "")
			t.Notes = slices.Concat(report.Notes, o.selection.paramNotes())
			return func(w io.Writer) error { return o.output.format.Write(w, t, a.terminal(w)) }, nil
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
	// This comes after the Read, whose end locks the file for a moment: a sqlite3 down the pipe would not wait.
	a.warn(report.Warnings...)
	script, err := report.Script()
	if err != nil {
		return err
	}
	return a.writeTo(ctx, o.output.path, func(w io.Writer) error {
		_, err := io.WriteString(w, script)
		return err
	})
}
