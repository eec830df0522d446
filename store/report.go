package store

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/ask/report"
	"github.com/tally/tally/store/internal/calendar"
)

type (
	// Selection narrows a report, as the selecting flags do. go doc ./store/api Selection shows the fields.
	Selection = api.Selection
	// Note is a line that says what a Report covers.
	Note = api.Note
	// NoteKind is what a Note is about.
	NoteKind = api.NoteKind
	// Group is one day, week, kiosk or the like.
	Group = api.Group
	// Comparison is what a Selection with Compare holds against what.
	Comparison = api.Comparison
	// Period is a range of days.
	Period = api.Period
	// Result is the answer to a Statement.
	Result = api.Result
)

// The kinds of Note.
const (
	NoteNames     = api.NoteNames
	NoteAllNames  = api.NoteAllNames
	NoteIgnoring  = api.NoteIgnoring
	NotePeriod    = api.NotePeriod
	NoteBefore    = api.NoteBefore
	NoteDistances = api.NoteDistances
	NoteMissing   = api.NoteMissing
	NoteRollup    = api.NoteRollup
)

// Report is a report with its selection. Reader.Query runs its Statement.
type Report struct {
	Statement
	// Names are the kiosks or types that count, as they were loaded. It is nil if all do.
	Names []string
	// Stored is set if Names is the query of a counted file.
	Stored bool
	// Notes say what was selected, a line each.
	Notes    []Note
	Warnings []Problem
}

// Statement is one SQL statement that only reads, with a value for each :name in it.
//
// That of a Report stays right after its Read has ended, and may be changed. While its SQL is unchanged, the Reader
// that prepared it answers from the totals, which is quicker.
type Statement struct {
	SQL    string
	Params map[string]Value

	prepared *report.Prepared
}

// Needs returns the names of the statement's parameters.
func (s Statement) Needs() []string { return s.internal().Needs() }

// Script returns the statement with its parameters filled in, for the sqlite3 shell.
func (s Statement) Script() (string, error) { return s.internal().Script() }

func (s Statement) internal() report.Statement {
	return report.Statement{SQL: s.SQL, Params: s.Params, Prepared: s.prepared}
}

// Periods lists the periods that have a name of their own.
func Periods() []string { return slices.Clone(calendar.Names) }

// PeriodForms lists the ways to write a period besides Periods.
func PeriodForms() []string { return slices.Clone(calendar.Forms) }

// CalendarUnits lists those of Groupings that are periods, from day to year.
func CalendarUnits() (names []string) {
	for _, unit := range calendar.Units {
		names = append(names, string(unit))
	}
	return names
}

// PeriodAround returns the whole day, week or other of CalendarUnits that holds a date, and its label as a Group.
func PeriodAround(unit, date string) (period Period, label string) {
	around, label := calendar.Unit(unit).Around(date)
	return Period(around), label
}

// Groupings lists what Selection.By takes.
func Groupings() []string { return api.Groupings() }

// Rollups lists what Selection.Rollup takes.
func Rollups() []string { return api.Rollups() }

// Report prepares a built-in report, as Prepare does.
func (r *Reader) Report(name string, s Selection) (*Report, error) {
	d, err := FindReport(name)
	if err != nil {
		return nil, err
	}
	return r.Prepare(d, s)
}

// Prepare defines the relations that a report reads. What the report has no use for in the selection is ignored. It
// fails with ErrNoData if the report's tables are empty.
func (r *Reader) Prepare(d Definition, s Selection) (*Report, error) {
	s, err := r.dated(s)
	if err != nil {
		return nil, err
	}
	p, err := r.reports.Prepare(report.Definition(d), s)
	if err := r.tx.Trusted(err); err != nil {
		return nil, err
	}
	return reportOf(p), nil
}

func reportOf(p *report.Prepared) *Report {
	return &Report{
		Statement: Statement{SQL: p.SQL, Params: p.Params, prepared: p},
		Names:     p.Names,
		Stored:    p.Stored,
		Notes:     p.Notes,
		Warnings:  p.Warnings,
	}
}

// Query runs a statement. One that would write, attach or change a setting is refused.
func (r *Reader) Query(s Statement) (*Result, error) { return r.reports.Query(s.internal()) }

// Groups returns the groups that a report has rows for, in order. by is one of Groupings.
func (r *Reader) Groups(d Definition, s Selection, by string) ([]Group, error) {
	s, err := r.dated(s)
	if err != nil {
		return nil, err
	}
	groups, err := r.reports.Groups(report.Definition(d), s, by)
	return groups, r.tx.Trusted(err)
}

// HasCategories reports whether any name of a kind has a category. The kind is one of Rollups.
func (r *Reader) HasCategories(kind string) (bool, error) {
	has, err := r.reports.HasCategories(kind)
	return has, r.tx.Trusted(err)
}

// Compared returns the comparison that a report on sales, diary or visits makes for a selection with Compare.
func (r *Reader) Compared(log string, s Selection) (Comparison, error) {
	s, err := r.dated(s)
	if err != nil {
		return Comparison{}, err
	}
	c, err := r.reports.Compared(log, s)
	return c, r.tx.Trusted(err)
}
