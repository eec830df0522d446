package store

import "github.com/tally/tally/store/internal/report"

// Definition is a report's file: one query, under "-- key: value" comments that say how to show it.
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
	// Top is the value of :top unless one is given: -1 for all rows, or 0 if the file has none.
	Top int
	// CountedQuery is set if the query of the last counted file applies.
	CountedQuery bool
}

func (d Definition) inner() report.Definition { return report.Definition(d) }

// Reports returns the built-in reports, by name.
func Reports() []Definition {
	return each(report.BuiltIn(), func(d report.Definition) Definition { return Definition(d) })
}

// FindReport returns the built-in report of a name.
func FindReport(name string) (Definition, error) {
	d, err := report.Find(name)
	return Definition(d), exported(err)
}

// ParseReport reads the text of a report's file. A query that has no file has no name.
func ParseReport(name, text string) Definition { return Definition(report.Parse(name, text)) }

// Check fails if one of some selecting flags, named without dashes, does not apply
// to the report, or if Prepare would fail for a reason that takes no database to find.
func (d Definition) Check(s Selection, flags ...string) error {
	return exported(d.inner().Check(s.inner(), flags))
}

// Tables returns the log that the report sums, and its catalogue if that has
// one. Both are empty unless the report reads exactly one log.
func (d Definition) Tables() (log, catalogue string) { return d.inner().Tables() }

// ReadsRelations reports whether the query reads a selected_ relation that it does not define itself.
func (d Definition) ReadsRelations() bool { return d.inner().ReadsRelations() }

// ShowsDistances reports whether the query has distances, which are shown to two places.
func (d Definition) ShowsDistances() bool { return d.inner().ShowsDistances() }
