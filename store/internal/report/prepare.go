package report

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/sqltext"
)

// Report is a report with its selection, ready to run. store.Report documents it.
type Report struct {
	Statement
	Names    []string
	Stored   bool
	Notes    []string
	Warnings []problem.Problem
}

// plan is a report that can be made into a statement for any selection.
type plan struct {
	definition Definition
	// query is the definition's, without its semicolon.
	query  string
	survey *survey
}

// newPlan also settles which names the selection stands for, and gives the report its notes and warnings.
func newPlan(t *db.Tx, d Definition, s *Selection, r *Report) (*plan, error) {
	read, err := ours(t, d)
	if err != nil {
		return nil, err
	}
	flags := d.flags(read)
	s.spread(flags)
	if err := d.check(*s, flags); err != nil {
		return nil, err
	}
	if d.Name != "" {
		if err := r.requireRows(t, read); err != nil {
			return nil, err
		}
	}
	p := &plan{definition: d, query: d.SQL}
	if query, more := sqltext.First(d.SQL); !more {
		p.query = query
	}
	p.survey, err = newSurvey(t, read)
	if err != nil {
		return nil, err
	}
	return p, r.describe(p, s)
}

func (p *plan) params(s Selection) map[string]db.Value { return nameParams(s, p.definition.params(s)) }

// sql returns the report for a selection that has no groups. See builder for lasting.
func (p *plan) sql(s Selection, lasting bool) (string, error) {
	if s.Compare != "" {
		return p.compared(s, lasting)
	}
	return p.survey.with(units[s.DistanceUnit].shown(p.query), s, lasting)
}

// Prepare defines the relations that a report reads. It fails with ErrBadOption
// if the selection does not fit the report, and with ErrNoData if its tables are empty.
func Prepare(t *db.Tx, d Definition, s Selection) (*Report, error) {
	r := &Report{}
	p, err := newPlan(t, d, &s, r)
	if err != nil {
		return nil, err
	}
	r.Params, r.Origin = p.params(s), &Origin{plan: p, selection: s}
	r.SQL, err = p.sql(s, true)
	r.Origin.sql = r.SQL
	if err == nil && s.By != "" {
		r.Origin.groups, err = p.survey.groups(s.By, s)
	}
	return r, err
}

// Groups returns the groups of a report that have rows, in order.
func Groups(t *db.Tx, d Definition, s Selection, by string) ([]Group, error) {
	s.By, s.MarkEmpty = by, false
	p, err := newPlan(t, d, &s, &Report{})
	if err != nil {
		return nil, err
	}
	return p.survey.groups(by, s)
}

// ours returns the relations that tally defines for a report. A table or view of
// the same name takes the place of one, but only in the user's own queries.
func ours(t *db.Tx, d Definition) (kept []relation, err error) {
	if d.isBuiltIn() {
		return relationsIn(d.SQL), nil
	}
	for _, r := range relationsIn(d.SQL) {
		theirs, err := t.Has(r.name)
		if err != nil {
			return nil, err
		}
		if !theirs {
			kept = append(kept, r)
		}
	}
	return kept, nil
}
