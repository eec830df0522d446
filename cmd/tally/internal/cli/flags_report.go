package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// reportOptions are the flags of report, which run, sql and the outputs of tally.toml share.
type reportOptions struct {
	Selection selectOptions
	Output    outputOptions
	ShowSQL   bool `flag:"show-sql" help:"print the report's SQL, ready for sqlite3, instead of running it"`

	report store.Definition
}

// resolveNamed finds a report, and checks the flags against it and the files that are being read.
func (o *reportOptions) resolveNamed(a *app, flags *pflag.FlagSet, name string, inputs ...string) error {
	d, err := a.findReport(name)
	switch {
	case err != nil:
		return err
	case isReportFile(name):
		inputs = append(inputs, name)
	case o.Selection.Pairs != nil:
		return badFlag("param", "does not apply to "+name, "it is for a FILE.sql of your own")
	}
	return o.resolve(a, flags, d, inputs...)
}

// resolve checks the flags against a report, to which each must apply. It does not open the database.
func (o *reportOptions) resolve(a *app, flags *pflag.FlagSet, d store.Definition, inputs ...string) error {
	o.report = d
	s := &o.Selection.Selection
	given, err := o.Selection.resolve(a, flags, d)
	if err != nil {
		return err
	}
	usual := "table"
	if slices.Contains(formatNames(), d.Format) && s.By == "" && s.Compare == "" {
		usual = d.Format
	}
	if o.ShowSQL {
		// SQL has one format, whatever its file is called.
		o.Output.FormatName = "table"
	}
	if err := cmp.Or(d.Check(*s, given...), o.Output.resolve(a, usual, inputs...), o.Output.resolveSplit(*s, d)); err != nil {
		return err
	}
	if kind := o.Output.split; o.ShowSQL && kind != "" {
		return badFlag("show-sql", "writes one file, and not one for each {"+kind+"}", "", way("by", kind, "shows the SQL for them all"))
	}
	s.MarkEmpty = o.Output.format.ShowsNotes && !o.ShowSQL
	return nil
}

func (o *reportOptions) write(ctx context.Context, a *app, database *store.Store) error {
	if o.ShowSQL {
		return o.writeSQL(ctx, a, database)
	}
	return o.Output.writeEach(ctx, a, database, o.report, o.Selection.Selection, func(r *store.Reader, s store.Selection) (content, error) {
		report, err := r.Prepare(o.report, s)
		if err != nil {
			return nil, err
		}
		result, err := r.Query(report.Statement)
		if err != nil {
			return nil, err
		}
		a.warn(slices.Concat(report.Warnings, show.MissingDataWarnings(report))...)
		t := show.ReportTable(o.report, result, s.By != "")
		t.Notes = slices.Concat(show.NoteTexts(report), o.Selection.paramNotes())
		return o.Output.contentOf(a, t), nil
	})
}

func (o *reportOptions) writeSQL(ctx context.Context, a *app, database *store.Store) error {
	// A query that reads no selected_ relation can be shown without a database.
	if !o.report.ReadsRelations() && o.Selection.Compare == "" {
		database = store.NewInMemory()
		defer database.Close()
	}
	database.Settle(ctx)
	var report *store.Report
	err := database.Read(ctx, func(r *store.Reader) (err error) {
		report, err = r.Prepare(o.report, o.Selection.Selection)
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
	return a.writeTo(ctx, o.Output.Path, textContent(script))
}

func isReportFile(arg string) bool { return strings.EqualFold(filepath.Ext(arg), ".sql") }

// findReport returns the built-in report of a name, or the report in a FILE.sql.
func (a *app) findReport(arg string) (store.Definition, error) {
	if !isReportFile(arg) {
		return store.FindReport(arg)
	}
	text, err := a.readFile(arg)
	return store.ParseReport(strings.TrimSuffix(filepath.Base(arg), filepath.Ext(arg)), string(text)), err
}

// readFile refuses the database, whose locks would be lost when the file is closed.
func (a *app) readFile(path string) ([]byte, error) {
	if a.store().Owns(path) {
		return nil, usage(path+" is the database itself", "")
	}
	return os.ReadFile(path)
}

// builtInReports returns the reports' names, and a line about each for a command's help.
func builtInReports() (names []string, list string) {
	for _, d := range store.Reports() {
		help := cmp.Or(d.Help, d.Title)
		if d.Top > 0 {
			help += fmt.Sprintf(" (top %d)", d.Top)
		}
		names = append(names, d.Name)
		list += fmt.Sprintf("\n  %-14s  %s", d.Name, help)
	}
	return names, list
}
