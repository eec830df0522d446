package report

import (
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/dataset"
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

// statement returns the report for a selection that has no groups.
func (p *plan) statement(s Selection) (Statement, error) {
	if s.Compare != "" {
		sql, err := p.compared(s)
		return Statement{SQL: sql, Params: p.params(s)}, err
	}
	sql, err := p.survey.with(units[s.DistanceUnit].shown(p.query), s)
	return Statement{SQL: sql, Params: p.params(s)}, err
}

// Prepare defines the relations that a report reads. It fails with ErrBadOption
// if the selection does not fit the report, and with ErrNoData if its tables are empty.
func Prepare(t *db.Tx, d Definition, s Selection) (*Report, error) {
	r := &Report{}
	p, err := newPlan(t, d, &s, r)
	if err != nil {
		return nil, err
	}
	r.Statement, err = p.statement(s)
	if err != nil || s.By == "" {
		return r, err
	}
	groups, err := p.survey.groups(s.By, s)
	r.Grouping = &grouping{plan: p, by: s.By, groups: groups, whole: s.during(calendar.Period{Since: "1000-01-01", Until: "1000-01-01"})}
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

// Days returns what a log's selected rows come to on each date that has some, in order.
func Days(t *db.Tx, log string, s Selection) ([]Day, error) {
	d := Definition{SQL: "SELECT 1 FROM selected_" + log}
	table := dataset.Find(log)
	if table == nil || table.IsCatalogue() {
		return nil, problem.BadOption(log+" is not one of the three logs", "")
	}
	s = d.Fit(s)
	s.MarkEmpty, s.By = false, ""
	if err := s.Check(); err != nil {
		return nil, err
	}
	survey, err := newSurvey(t, relationsIn(d.SQL))
	if err != nil {
		return nil, err
	}
	if err := new(Report).describe(&plan{definition: d, survey: survey}, &s); err != nil {
		return nil, err
	}
	return survey.days(table, s)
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
