package store

import "github.com/tally/tally/store/internal/report"

// The names of the three first reports. Reports lists them all.
const (
	TopFlavors   = "top-flavors"
	AboveAverage = "above-average"
	TopBigram    = "top-bigram"
)

// Selection narrows a report, as the selecting flags do.
type Selection struct {
	// Kiosks and Types are the names that count. With none, the query of the last
	// counted file applies to its own report, unless All is set.
	Kiosks, Types []string
	// Names stands for Kiosks or Types, whichever the report takes.
	Names []string
	All   bool
	// Top is the length of a ranking: 0 for its usual length, negative for all of it.
	Top int
	// Ignore leaves out the bigrams that hold one of these words.
	Ignore []string
	// Since and Until are inclusive dates, as YYYY-MM-DD. Either may be empty.
	Since, Until string
	// Params holds the value of each other :name in the query.
	Params map[string]Value
}

func (s Selection) inner() report.Selection {
	return report.Selection{
		Kiosks: s.Kiosks, Types: s.Types, Names: s.Names, All: s.All, Top: s.Top, Ignore: s.Ignore,
		Since: s.Since, Until: s.Until, Params: eachNamed(s.Params, Value.inner),
	}
}

// Report is a report with its selection, ready for Query.
type Report struct {
	Statement
	// Names are the kiosks or types that count, as they were loaded. It is nil if all do.
	Names []string
	// Stored is set if Names is the query of a counted file.
	Stored bool
	// Notes say what was selected, apart from the period, a line each.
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
	return &Report{Statement{p.SQL, eachNamed(p.Params, value)}, p.Names, p.Stored, p.Notes, problems(p.Warnings)}, nil
}
