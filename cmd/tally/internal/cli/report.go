package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// reportJob is a report whose flags have been checked, ready to be written.
type reportJob struct {
	report      store.Definition
	selection   store.Selection
	paramNotes  []string
	showsSQL    bool
	isPivot     bool
	destination *destination
}

// newNamedReportJob is newReportJob for a built-in report or a FILE.sql.
func newNamedReportJob(
	a *app, o option.Report, flags *pflag.FlagSet, name string, inputs []string,
) (*reportJob, error) {
	report, err := findReport(a, name)
	if err != nil {
		return nil, err
	}
	if option.IsReportFile(name) {
		return newReportJob(a, o, flags, report, append(inputs, name))
	}
	if o.Selection.ParamPairs != nil {
		return nil, option.Bad("param", "does not apply to "+name, "it is for a FILE.sql of your own")
	}
	return newReportJob(a, o, flags, report, inputs)
}

// newReportJob checks the flags against a report, to which each must apply, and against the files that the command
// reads. It does not open the database.
func newReportJob(
	a *app, o option.Report, flags *pflag.FlagSet, report store.Definition, inputs []string,
) (*reportJob, error) {
	reports := []store.Definition{report}
	selection, err := o.Selection.Resolve(flags, a.env.Now(), reports, a.printer.warn)
	if err != nil {
		return nil, err
	}
	if err := checkReport(report, o, selection, option.GivenSelectingFlags(flags)); err != nil {
		return nil, err
	}
	if o.ShowSQL {
		// SQL has one format, whatever its file is called.
		o.Output.Format = show.TextFormat.Name
	}
	to, err := newDestination(a, o.Output, usualFormatOf(report, selection), inputs)
	if err != nil {
		return nil, err
	}
	if err := checkSplit(to.split, selection, reports); err != nil {
		return nil, err
	}
	if o.ShowSQL && to.isSplit() {
		word := to.split.Words()[0]
		remedy := option.Remedy("by", word, "shows the SQL for them all")
		return nil, option.Bad("show-sql", "writes one file, and not one for each {"+word+"}", "", remedy)
	}
	selection.MarkEmpty = to.format.ShowsNotes && !o.ShowSQL
	return &reportJob{
		report:      report,
		selection:   selection,
		paramNotes:  o.Selection.ParamNotes(),
		showsSQL:    o.ShowSQL,
		isPivot:     o.Pivot,
		destination: to,
	}, nil
}

// checkReport fails if one of some selecting flags, or --pivot, does not apply to a report.
func checkReport(report store.Definition, o option.Report, selection store.Selection, givenFlags []string) error {
	if !o.Pivot {
		return report.Check(selection, givenFlags...)
	}
	if o.ShowSQL {
		return option.Bad("pivot", "has no SQL to show", "leave it out for the SQL of the groups that it lays out")
	}
	return report.CheckPivot(selection, givenFlags...)
}

// usualFormatOf returns the format that a report's file asks for, unless the selection adds columns to the report.
func usualFormatOf(report store.Definition, selection store.Selection) string {
	_, isFormat := show.FormatNamed(report.Format)
	addsColumns := selection.By != "" || selection.Compare != ""
	if isFormat && !addsColumns {
		return report.Format
	}
	return show.TextFormat.Name
}

func (j *reportJob) paths(ctx context.Context, database *store.Store) ([]string, error) {
	return j.destination.paths(ctx, database, j.report, j.selection)
}

// run writes the report from a database, unless that would overwrite a file that has been loaded.
func (j *reportJob) run(ctx context.Context, a *app, database *store.Store) error {
	paths, err := j.paths(ctx, database)
	if err != nil {
		return err
	}
	return sparingLoaded(ctx, a, "output", paths, func() error { return j.write(ctx, a, database) })
}

func (j *reportJob) write(ctx context.Context, a *app, database *store.Store) error {
	if j.showsSQL {
		return j.writeSQL(ctx, a, database)
	}
	readTable := j.readRows
	if j.isPivot {
		readTable = j.readGrid
	}
	query := func(r *store.Reader, file outputFile) (content, error) {
		file.selection.IsRoutine = j.destination.isOfUpdate
		table, prepared, err := readTable(r, file.selection)
		if err != nil {
			return nil, err
		}
		j.destination.warn(j.destination.path, prepared.Warnings...)
		j.destination.warn(file.path, show.MissingDataWarnings(prepared)...)
		table.Notes = slices.Concat(table.Notes, show.NoteTexts(prepared), j.paramNotes)
		return j.destination.contentOf(table), nil
	}
	return j.destination.writeEach(ctx, database, j.report, j.selection, query)
}

// readRows returns the report's rows as a table, and the report as it was prepared.
func (j *reportJob) readRows(r *store.Reader, selection store.Selection) (*show.Table, *store.Report, error) {
	prepared, err := r.Prepare(j.report, selection)
	if err != nil {
		return nil, nil, err
	}
	result, err := r.Query(prepared.Statement)
	if err != nil {
		return nil, nil, err
	}
	table := show.ReportTable(j.report, result, selection.By != "")
	if j.destination.format.ShowsNotes {
		table.Columns = show.WithUnits(table.Columns, j.report, selection)
	}
	return table, prepared, nil
}

// readGrid is readRows for --pivot.
func (j *reportJob) readGrid(r *store.Reader, selection store.Selection) (*show.Table, *store.Report, error) {
	grid, prepared, err := r.Pivot(j.report, selection)
	if err != nil {
		return nil, nil, err
	}
	return show.PivotTable(j.report, grid, selection), prepared, nil
}

func (j *reportJob) writeSQL(ctx context.Context, a *app, database *store.Store) error {
	needsDatabase := j.report.ReadsRelations() || j.selection.Compare != ""
	if !needsDatabase {
		database = store.NewInMemory()
		defer database.Close()
	}
	database.Settle(ctx)
	var prepared *store.Report
	err := database.Read(ctx, func(r *store.Reader) (err error) {
		prepared, err = r.Prepare(j.report, j.selection)
		return err
	})
	if err != nil {
		return err
	}
	// Nothing is printed until the Read has ended. Its end locks the file for a
	// moment, and a sqlite3 that reads the pipe would fail rather than wait.
	a.printer.warn(prepared.Warnings...)
	script, err := prepared.Script()
	if err != nil {
		return err
	}
	return j.destination.write(ctx, textContent(script))
}

// findReport returns the built-in report of a name, or the report in a FILE.sql.
func findReport(a *app, name string) (store.Definition, error) {
	if !option.IsReportFile(name) {
		return store.FindReport(name)
	}
	text, err := a.readFile(name)
	if err != nil {
		return store.Definition{}, err
	}
	baseName := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	return store.ParseReport(baseName, string(text)), nil
}

// builtInReports returns the reports' names, and a line about each for a command's help.
func builtInReports() (names []string, list string) {
	for _, report := range store.Reports() {
		help := cmp.Or(report.Help, report.Title)
		if report.Top > 0 {
			help += fmt.Sprintf(" (top %d)", report.Top)
		}
		names = append(names, report.Name)
		list += fmt.Sprintf("\n  %-14s  %s", report.Name, help)
	}
	return names, list
}
