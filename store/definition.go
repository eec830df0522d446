package store

import "github.com/tally/tally/store/internal/ask/report"

// The names of the three first reports. Reports lists them all.
const (
	TopFlavors   = "top-flavors"
	AboveAverage = "above-average"
	TopBigram    = "top-bigram"
)

// Definition is a report's file: one query, under "-- key: value" comments that say how to show it.
// docs/own-reports.md has the keys.
type Definition struct {
	// Name is the file's, without .sql. It is empty for a query that has no file.
	Name string
	// SQL is the query, without those comments.
	SQL string

	// Title heads the report, and Help describes it in a list. Empty is said when it has no rows.
	Title, Help, Empty string
	// Format is the output format, unless one is asked for.
	Format string
	// Subject names the columns that say what a row is about, and OneLine puts them all on one line.
	Subject []string
	OneLine bool
	// Figure names the column that is drawn as bars, and Line one with a value to hold them against.
	Figure, Caption   string
	Line, LineCaption string
	// AddsUp says whether the Figure has totals in a Grid. If it is nil, the query decides.
	AddsUp *bool
	// Top is the value of :top unless one is given: -1 for all rows, or 0 if the file has none.
	Top int
	// CountedQuery is set if the query of the last counted file applies.
	CountedQuery bool

	// These name the columns that the query gives in each unit. A prepared Report gives them as money, as a total or a
	// mean in the Selection's DistanceUnit, and as a pace.
	Cents, Metres, MeanMetres, SecondsPerKm []string
	// PerCent names the columns that a prepared Report rounds to one place. A comparison gives their change in points.
	PerCent []string
}

// Reports returns the built-in reports, in the order of their names.
func Reports() (all []Definition) {
	for _, d := range report.BuiltIn() {
		all = append(all, Definition(d))
	}
	return all
}

// FindReport returns the built-in report of a name. It fails with ErrBadOption if there is none.
func FindReport(name string) (Definition, error) {
	d, err := report.Find(name)
	return Definition(d), err
}

// ParseReport reads the text of a report's file. A query that has no file has no name.
func ParseReport(name, text string) Definition { return Definition(report.Parse(name, text)) }

// Check fails with ErrBadOption if one of some selecting flags, named without dashes, does not apply to the report. It
// also fails if Prepare would, for a reason that takes no database to find.
func (d Definition) Check(s Selection, given ...string) error {
	return report.Definition(d).Check(s, given...)
}

// HasFractions reports whether the report has distances or money, which are shown to two places.
func (d Definition) HasFractions() bool { return report.Definition(d).HasFractions() }

// UnitOf returns the unit in which a column of the report's result shows a distance or a pace for a selection, such as
// km or min/km. It returns "" for any other column.
func (d Definition) UnitOf(column string, s Selection) string {
	return report.Definition(d).UnitOf(column, s)
}

// HoldsPerCent reports whether a column of the report's result is a percentage, or a change in one.
func (d Definition) HoldsPerCent(column string) bool {
	return report.Definition(d).HoldsPerCent(column)
}

// HoldsScoops reports whether a column of the report's result is a quantity, which is shown with all its decimals. It
// is one that is named scoops or is a plain sum of them, or the before or change of such a Figure.
func (d Definition) HoldsScoops(column string) bool { return report.Definition(d).HoldsScoops(column) }

// ReadsRelations reports whether the query reads a selected_ or clean_ view that it does not define itself.
func (d Definition) ReadsRelations() bool { return report.Definition(d).ReadsRelations() }

// Tables returns the log that the report sums, and its catalogue if that has one. Both are empty unless the report
// reads exactly one log.
func (d Definition) Tables() (log, catalogue string) { return report.Definition(d).Tables() }
