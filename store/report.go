package store

import (
	"slices"
	"time"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/report"
)

// The names of the three first reports. Reports lists them all.
const (
	TopFlavors   = "top-flavors"
	AboveAverage = "above-average"
	TopBigram    = "top-bigram"
)

// Selection narrows a report, as the selecting flags do.
type Selection struct {
	Since        string   `flag:"since" help:"count rows from this «date» on, as YYYY-MM-DD"`
	Until        string   `flag:"until" help:"count rows up to and including this «date»"`
	Period       string   `flag:"period" help:"count rows in this «period»"`
	By           string   `flag:"by" help:"run the report for each «group»"`
	Compare      string   `flag:"compare" help:"hold a ranking against another «period»: previous, year-ago, or any period's name"`
	DistanceUnit string   `flag:"distance-unit" help:"show distances in this «unit»: km, mi or m"`
	Kiosks       []string `flag:"kiosk" help:"count the sales of the kiosk with this «name»"`
	Types        []string `flag:"type" help:"count the workouts of the type with this «name»"`
	All          bool     `flag:"all" help:"count every kiosk or type, whatever a counted file asked for"`
	Ignore       []string `flag:"ignore" help:"leave out the pairs that hold this «word», or those within a phrase"`
	// Top is 0 for a ranking's usual length, and negative for all of it.
	Top int `flag:"top" help:"show «N» rows of a ranking, or 0 for all"`
	// Names stands for Kiosks or Types, whichever the report takes.
	Names []string
	// Now says what day it is. Its zero value is the present.
	Now time.Time
	// MarkEmpty has the report's Notes mark each selected name that has no rows, which takes a query more.
	MarkEmpty bool
	// Params holds the value of each other :name in the query.
	Params map[string]Value

	// oneOfMany is set by Groups, whose selections can share some work.
	oneOfMany bool
}

func (s Selection) inner() report.Selection {
	return report.Selection{
		Kiosks: s.Kiosks, Types: s.Types, Names: s.Names, All: s.All, Top: s.Top, Ignore: s.Ignore,
		Since: s.Since, Until: s.Until, Period: s.Period, By: s.By, Compare: s.Compare, DistanceUnit: s.DistanceUnit,
		Now: s.Now, MarkEmpty: s.MarkEmpty, OneOfMany: s.oneOfMany, Params: s.Params,
	}
}

// Check fails with ErrBadOption if the selection is wrong in itself.
func (s Selection) Check() error {
	inner := s.inner()
	return exported(inner.Check())
}

// Days returns the first and last day that a valid selection counts. An open end is empty.
func (s Selection) Days() (since, until string) {
	inner := s.inner()
	return inner.Days().Since, inner.Days().Until
}

// Before returns the first and last day that a valid selection with Compare is held against.
func (s Selection) Before() (since, until string) {
	inner := s.inner()
	return inner.Before().Since, inner.Before().Until
}

// Periods lists the periods that have a name of their own.
func Periods() []string { return slices.Clone(calendar.Names) }

// PeriodForms lists the ways to write a period besides Periods.
func PeriodForms() []string { return slices.Clone(calendar.Forms) }

// Groupings lists what Selection.By takes.
func Groupings() []string { return report.Groupings() }

// Report is a report with its selection, ready for Query.
type Report struct {
	Statement
	// Names are the kiosks or types that count, as they were loaded. It is nil if all do.
	Names []string
	// Stored is set if Names is the query of a counted file.
	Stored bool
	// Notes say what was selected, a line each.
	Notes    []string
	Warnings []Problem
}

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
	p, err := report.Prepare(r.tx, d.inner(), d.inner().Fit(s.inner()))
	if err := r.trusted(err); err != nil {
		return nil, err
	}
	return &Report{Statement{p.SQL, p.Params, p.Origin}, p.Names, p.Stored, p.Notes, problems(p.Warnings)}, nil
}

// Group is one day, week, kiosk or the like.
type Group struct {
	Label string
	// Selection is the one that was given, narrowed to the group.
	Selection Selection
}

// Groups returns the groups that a report has rows for, in order. by is one of Groupings.
func (r *Reader) Groups(d Definition, s Selection, by string) ([]Group, error) {
	groups, err := report.Groups(r.tx, d.inner(), d.inner().Fit(s.inner()), by)
	return each(groups, func(g report.Group) Group {
		narrowed, n := s, g.Selection
		narrowed.Kiosks, narrowed.Types, narrowed.Names, narrowed.All = n.Kiosks, n.Types, nil, n.All
		narrowed.Since, narrowed.Until, narrowed.Period, narrowed.oneOfMany = n.Since, n.Until, n.Period, n.OneOfMany
		return Group{g.Label, narrowed}
	}), r.trusted(err)
}
