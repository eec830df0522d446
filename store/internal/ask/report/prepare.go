package report

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// Report is a report with its selection, ready for Query.
type Report struct {
	Statement
	// Names are the kiosks or types that count, as they were loaded. It is nil if all do.
	Names []string
	// Stored is set if Names is the query of a counted file.
	Stored bool
	// Notes say what was selected, a line each.
	Notes    []Note
	Warnings []problem.Problem
}

// plan is a report that can be made into a statement for any selection.
type plan struct {
	*Reader
	definition Definition
	// query is the definition's, without its semicolon.
	query string
	// read holds the relations that tally defines for it, and columns those of each sum that it may read.
	read    []relation
	columns map[string][]column
	flags   []string
	// results are the names of the query's own columns, once a comparison has needed them.
	results []string
}

// Prepare defines the relations that a report reads. What the report has no use for
// in the selection is ignored. It fails with ErrNoData if the report's tables are empty.
func (r *Reader) Prepare(d Definition, s Selection) (*Report, error) {
	report := &Report{}
	p, s, err := r.plan(d, s, report)
	if err != nil {
		return nil, err
	}
	if err := report.describe(p, s); err != nil {
		return nil, err
	}
	o := &origin{plan: p, selection: s}
	if s.By != "" {
		if o.groups, err = p.groups(s); err != nil {
			return nil, err
		}
	}
	o.sql, err = p.sql(s, lasting)
	report.Statement = Statement{o.sql, d.params(s), o}
	return report, err
}

// plan also returns the selection as it applies, with its names as they are printed. It gives the report those names, and its warnings of them.
func (r *Reader) plan(d Definition, s Selection, report *Report) (p *plan, _ Selection, err error) {
	p = &plan{Reader: r, definition: d, query: d.SQL, columns: map[string][]column{}}
	if query, more := sqltext.First(d.SQL); !more {
		p.query = query
	}
	if err := p.findRelations(); err != nil {
		return nil, s, err
	}
	p.flags, s = d.flags(p.read), s.fit(d.flags(relationsIn(d.SQL)))
	// A flag may have been for a relation whose place a table of the user's has taken.
	for _, f := range s.fields() {
		if f.isSet && !slices.Contains(p.flags, f.flag) {
			return nil, s, d.refuse(f.flag)
		}
	}
	if err := s.Check(); err != nil {
		return nil, s, err
	}
	if d.Name != "" {
		if err := report.requireRows(p); err != nil {
			return nil, s, err
		}
	}
	if r.naming == nil && p.read != nil {
		if r.naming, err = catalogue.ReadNaming(r.tx); err != nil {
			return nil, s, err
		}
	}
	for _, kind := range kinds {
		if err := report.settleNames(p, kind, &s); err != nil {
			return nil, s, err
		}
	}
	return p, s, nil
}

// findRelations finds those that tally defines for the query. A table or view of the user's
// takes the place of the selected_ relation of its name, but only in the user's own queries.
func (p *plan) findRelations() error {
	for _, r := range relationsIn(p.query) {
		if !r.isView() && !p.definition.isBuiltIn() {
			isTheirs, err := p.tx.Has(r.name)
			if err != nil {
				return err
			}
			if isTheirs {
				continue
			}
		}
		p.read, p.columns[r.name] = append(p.read, r), r.columnsFor(p.query)
	}
	return nil
}

// form is the way in which a statement defines its relations.
type form int

const (
	// lasting SQL reads the views. It stays right at any later time, and in the sqlite3 shell.
	lasting form = iota
	// quick SQL reads temporary tables, which hold only until the next statement is made.
	quick
)

// sql returns the report for a selection that has no groups.
func (p *plan) sql(s Selection, f form) (string, error) {
	if s.Compare != "" {
		return p.compared(s, f)
	}
	return p.with(units[s.DistanceUnit].shown(p.query), s, f, "now")
}

// with returns a query after the relations that it reads. side tells apart the parts of a comparison.
func (p *plan) with(query string, s Selection, f form, side string) (string, error) {
	var ctes []string
	for _, r := range p.read {
		var sql, how string
		var err error
		if f == quick {
			how = "NOT MATERIALIZED "
			sql, err = p.fromCache(r, s, side)
		} else {
			sql, err = p.overViews(r, s)
		}
		if err != nil {
			return "", err
		}
		ctes = append(ctes, r.name+" AS "+how+"(\n  "+strings.ReplaceAll(sql, "\n", "\n  ")+"\n)")
	}
	return sqltext.With(query, ctes), nil
}
