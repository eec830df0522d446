package store

import (
	"slices"

	"github.com/tally/tally/store/internal/ask/report"
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
)

// The names of the three first reports. Reports lists them all.
const (
	TopFlavors   = "top-flavors"
	AboveAverage = "above-average"
	TopBigram    = "top-bigram"
)

type (
	// Definition is a report's file: one query, under "-- key: value" comments that say how to show it.
	Definition = report.Definition
	// Selection narrows a report, as the selecting flags do.
	Selection = report.Selection
	// Report is a report with its selection, ready for Query.
	Report = report.Report
	// Note is a line that says what a Report covers.
	Note = report.Note
	// Group is one day, week, kiosk or the like.
	Group = report.Group
	// Comparison is what a Selection with Compare holds against what.
	Comparison = report.Comparison
	// Statement is one SQL statement that only reads, with a value for each :name in it.
	Statement = report.Statement
	// Result is the answer to a Statement.
	Result = db.Result
)

// The kinds of Note.
const (
	NoteNames     = report.NoteNames
	NoteAllNames  = report.NoteAllNames
	NoteIgnoring  = report.NoteIgnoring
	NotePeriod    = report.NotePeriod
	NoteBefore    = report.NoteBefore
	NoteDistances = report.NoteDistances
	NoteMissing   = report.NoteMissing
)

// Reports returns the built-in reports, by name.
func Reports() []Definition { return report.BuiltIn() }

// FindReport returns the built-in report of a name.
func FindReport(name string) (Definition, error) { return report.Find(name) }

// ParseReport reads the text of a report's file. A query that has no file has no name.
func ParseReport(name, text string) Definition { return report.Parse(name, text) }

// Periods lists the periods that have a name of their own.
func Periods() []string { return slices.Clone(calendar.Names) }

// PeriodForms lists the ways to write a period besides Periods.
func PeriodForms() []string { return slices.Clone(calendar.Forms) }

// Groupings lists what Selection.By takes.
func Groupings() []string { return report.Groupings() }

// Report prepares a built-in report, as Prepare does.
func (r *Reader) Report(name string, s Selection) (*Report, error) {
	d, err := FindReport(name)
	if err != nil {
		return nil, err
	}
	return r.Prepare(d, s)
}

// Prepare defines the relations that a report reads. What the report has no use for
// in the selection is ignored. It fails with ErrNoData if the report's tables are empty.
func (r *Reader) Prepare(d Definition, s Selection) (*Report, error) {
	prepared, err := r.reports.Prepare(d, s)
	return prepared, r.tx.Trusted(err)
}

// Query runs a statement. One that would write, attach or change a setting is refused.
func (r *Reader) Query(s Statement) (*Result, error) { return r.reports.Query(s) }

// Groups returns the groups that a report has rows for, in order. by is one of Groupings.
func (r *Reader) Groups(d Definition, s Selection, by string) ([]Group, error) {
	groups, err := r.reports.Groups(d, s, by)
	return groups, r.tx.Trusted(err)
}

// Compared returns the comparison that a report on sales, diary or visits makes for a selection with Compare.
func (r *Reader) Compared(log string, s Selection) (Comparison, error) {
	c, err := r.reports.Compared(log, s)
	return c, r.tx.Trusted(err)
}
