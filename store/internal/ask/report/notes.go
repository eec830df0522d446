package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// This file says what a report covers, and warns of what it is missing.

// Note is a line that says what a report covers.
type Note struct {
	Kind NoteKind
	Text string
}

// NoteKind is what a Note is about.
type NoteKind int

// The kinds of Note.
const (
	// NoteNames lists selected names, and NoteAllNames says that every kiosk or type counts.
	NoteNames NoteKind = iota
	NoteAllNames
	NoteIgnoring
	NotePeriod
	// NoteBefore says what the period is compared with.
	NoteBefore
	NoteDistances
	// NoteMissing counts the rows that lack what is summed. It must be shown, whatever the format.
	NoteMissing
)

func (r *Report) note(kind NoteKind, text string) { r.Notes = append(r.Notes, Note{kind, text}) }

func (r *Report) warn(cause, hint string) {
	r.Warnings = append(r.Warnings, problem.Problem{Cause: cause, Hint: hint})
}

// requireRows warns of each table that the relations need and that is empty, and fails if all are.
func (r *Report) requireRows(p *plan) error {
	var tables []string
	for _, log := range logsOf(p.read) {
		tables = append(tables, log.Name)
	}
	for _, relation := range p.read {
		if relation.catalogue != "" {
			tables = append(tables, relation.catalogue)
		}
	}
	for _, table := range tables {
		filled, err := db.One[bool](p.tx, "SELECT EXISTS (SELECT 1 FROM main."+table+")")
		if err != nil {
			return err
		}
		if !filled {
			r.Warnings = append(r.Warnings, nothingIn(table, p.tx.InMemory()))
		}
	}
	if len(tables) > 0 && len(r.Warnings) == len(tables) {
		return problem.Fail(problem.ErrNoData, r.Warnings[0])
	}
	return nil
}

func nothingIn(table string, inMemory bool) problem.Problem {
	switch {
	case !inMemory:
		return problem.Problem{Cause: "nothing is loaded in " + table, Hint: "load a file with `tally load " + table + " FILE`"}
	case totals.Find(table) == nil:
		return problem.Problem{Cause: "no " + table + " were given", Remedies: []problem.Remedy{problem.WithFlag("name their file with", table, "FILE")}}
	}
	return problem.Problem{Cause: "the input holds no rows for " + table, Hint: "name a file that has some, or pipe one in"}
}

// describe gives the report its notes, and the warnings that go with them.
func (r *Report) describe(p *plan, s Selection) error {
	for _, kind := range kinds {
		if err := r.noteNames(p, kind, s); err != nil {
			return err
		}
	}
	if err := r.noteIgnored(p, s); err != nil {
		return err
	}
	if len(logsOf(p.read)) > 0 || s.period().IsSet() {
		r.note(NotePeriod, "Period: "+s.period().String())
	}
	if err := r.noteBefore(p, s); err != nil {
		return err
	}
	if s.DistanceUnit != "" {
		r.note(NoteDistances, "Distances: "+s.DistanceUnit)
	}
	if err := r.warnUndated(p, s); err != nil {
		return err
	}
	if err := r.noteUntimed(p, s); err != nil {
		return err
	}
	return r.noteUnpriced(p, s)
}

func (r *Report) noteIgnored(p *plan, s Selection) error {
	if s.Ignore == nil {
		return nil
	}
	warnings, err := p.naming.WarnUnmatched("word", s.Ignore)
	for _, warning := range warnings {
		warning.Flag.Name = "ignore"
		r.Warnings = append(r.Warnings, warning)
	}
	r.note(NoteIgnoring, "Ignoring: "+someOf(s.Ignore))
	return err
}

func (r *Report) noteBefore(p *plan, s Selection) error {
	if s.Compare == "" {
		return nil
	}
	c, err := p.comparison(logsOf(p.read), s)
	if err != nil {
		return err
	}
	text := "Before: " + c.Before.String()
	if isUnit(s.By) && (s.Compare == previous || s.Compare == yearAgo) {
		text = "Before: " + map[string]string{previous: "the " + s.By + " before", yearAgo: "a year earlier"}[s.Compare]
	}
	if c.Now.Until < cmp.Or(s.period().Until, s.today()) && c.Now.Until < s.today() {
		text += " (as many days, since the data ends on " + c.Now.Until + ")"
		// That a period which is still running has fewer days is no news.
		if !s.MarkEmpty && s.period().Until != "" && s.period().Until < s.today() {
			r.warn("the data ends on "+c.Now.Until+", so only as many days before are compared", "")
		}
	}
	r.note(NoteBefore, text)
	return nil
}

func (r *Report) warnUndated(p *plan, s Selection) error {
	if !s.period().IsSet() && (s.By == "" || slices.Contains(kinds, s.By)) {
		return nil
	}
	for _, log := range logsOf(p.read) {
		undated, err := p.naming.Totals.Undated(log)
		if err != nil {
			return err
		}
		if undated > 0 {
			r.warn(fmt.Sprintf("the period leaves out %s of %s", problem.Plural(undated, "undated row"), log.Name), "")
		}
	}
	return nil
}

// noteUntimed counts the selected sales that selected_hours leaves out.
func (r *Report) noteUntimed(p *plan, s Selection) error {
	if !slices.ContainsFunc(p.read, relation.isHours) {
		return nil
	}
	all, err := p.total(totals.Query{Log: totals.Sales}, s)
	if err != nil {
		return err
	}
	timed, err := p.total(totals.Query{Log: totals.Sales, By: totals.Weekday | totals.Hour}, s)
	r.noteMissing("time", timed[totals.Rows], all[totals.Rows], "")
	return err
}

// noteUnpriced counts the selected sales that have no revenue, if the query sums that.
func (r *Report) noteUnpriced(p *plan, s Selection) error {
	if !slices.Contains(logsOf(p.read), totals.Sales) || !sqltext.Names(p.query, cents.name) {
		return nil
	}
	q := totals.Query{Log: totals.Sales, Through: totals.Known}
	all, err := p.naming.Totals.Sum(q)
	if len(all) == 0 || all[0].Sums[totals.Known] == all[0].Sums[totals.Rows] {
		return err
	}
	sums, err := p.total(q, s)
	r.noteMissing("revenue", sums[totals.Known], sums[totals.Rows], "")
	if err != nil || s.Compare == "" {
		return err
	}
	c, err := p.comparison(logsOf(p.read), s)
	if err != nil {
		return err
	}
	sums, err = p.total(q, s.during(c.Before))
	r.noteMissing("revenue", sums[totals.Known], sums[totals.Rows], " of "+c.Before.String())
	return err
}

func (r *Report) noteMissing(field string, known, rows int64, when string) {
	if known < rows {
		r.note(NoteMissing, fmt.Sprintf("No %s in %d of %s%s", field, rows-known, problem.Plural(rows, "row"), when))
	}
}
