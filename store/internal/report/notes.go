package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/totals"
)

// This file says what a report covers, and warns of what it may be missing.

// requireRows warns of each table that the relations need and that is empty, and fails if all are.
func (r *Report) requireRows(t *db.Tx, read []relation) error {
	tables := logsOf(read)
	for _, relation := range read {
		if relation.catalogue != nil {
			tables = append(tables, relation.catalogue)
		}
	}
	for _, table := range tables {
		filled, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM main."+table.Name+")")
		if err != nil {
			return err
		}
		if !filled {
			r.Warnings = append(r.Warnings, nothingIn(table, t.InMemory()))
		}
	}
	if len(tables) > 0 && len(r.Warnings) == len(tables) {
		return problem.Fail(problem.ErrNoData, r.Warnings[0])
	}
	return nil
}

func nothingIn(table *dataset.Table, inMemory bool) problem.Problem {
	switch {
	case !inMemory:
		return problem.Problem{Cause: "nothing is loaded in " + table.Name, Hint: "load a file with `tally load " + table.Name + " FILE`"}
	case table.IsCatalogue():
		return problem.Problem{Cause: "no " + table.Name + " were given", Hint: "name their file with --" + table.Name + " FILE"}
	}
	return problem.Problem{Cause: "the input holds no rows for " + table.Name, Hint: "name a file that has some, or pipe one in"}
}

// describe settles which names a selection stands for, and notes what it covers.
func (r *Report) describe(p *plan, s *Selection) error {
	logs := logsOf(p.survey.read)
	if s.Days().IsSet() || slices.Contains(calendar.Units, calendar.Unit(s.By)) {
		if err := r.warnUndated(p.survey.tx, logs); err != nil {
			return err
		}
	}
	for _, kind := range []string{"kiosk", "type"} {
		if !slices.Contains(p.definition.flags(p.survey.read), kind) {
			continue
		}
		if err := r.selectNames(p, kind, s); err != nil {
			return err
		}
	}
	if len(s.Ignore) > 0 {
		warnings, err := catalogue.WarnUnmatchedWords(p.survey.tx, p.survey.pairs, s.Ignore)
		if err != nil {
			return err
		}
		for _, warning := range warnings {
			warning.Cause = "--ignore " + warning.Cause
			r.Warnings = append(r.Warnings, warning)
		}
		r.Notes = append(r.Notes, "Ignoring: "+someOf(s.Ignore))
	}
	if len(logs) > 0 || s.Days().IsSet() {
		r.Notes = append(r.Notes, "Period: "+s.Days().String())
	}
	if slices.Contains(calendar.Units, calendar.Unit(s.By)) && (s.Compare == previous || s.Compare == yearAgo) {
		r.Notes = append(r.Notes, "Before: "+map[string]string{previous: "the " + s.By + " before", yearAgo: "a year earlier"}[s.Compare])
	} else if s.Compare != "" {
		r.Notes = append(r.Notes, "Before: "+s.Before().String())
	}
	if s.DistanceUnit != "" {
		r.Notes = append(r.Notes, "Distances: "+s.DistanceUnit)
	}
	return nil
}

func (r *Report) warnUndated(t *db.Tx, logs []*dataset.Table) error {
	for _, log := range logs {
		count, err := totals.CountRows(t, log)
		if err != nil {
			return err
		}
		if count.Undated > 0 {
			r.Warnings = append(r.Warnings, problem.Problem{Cause: fmt.Sprintf("the period leaves out %s of %s", problem.Plural(count.Undated, "undated row"), log.Name)})
		}
	}
	return nil
}

// selectNames settles which kiosks or types count.
func (r *Report) selectNames(p *plan, kind string, s *Selection) (err error) {
	names, label := s.names(kind), strings.ToUpper(kind[:1])+kind[1:]+"s: "
	if len(*names) == 0 {
		*names = nil
	}
	for _, log := range logsOf(p.survey.read) {
		if *names == nil && log.Counted.Query == kind && p.definition.CountedQuery && !s.All {
			*names, err = ledger.Query(p.survey.tx, log)
			r.Stored = *names != nil
		}
	}
	if *names == nil || err != nil {
		r.Notes = append(r.Notes, label+"all")
		return err
	}
	resolved, err := p.survey.naming.Resolve(p.survey.tx, kind, *names)
	if err != nil {
		return err
	}
	if !r.Stored {
		if err := r.warnOfNames(p.survey, kind, resolved); err != nil {
			return err
		}
	}
	r.Names = []string{}
	met := map[string]bool{}
	for _, name := range resolved {
		if !met[name.Name] {
			r.Names, met[name.Name] = append(r.Names, name.Name), true
		}
	}
	*names = r.Names
	shown, err := marked(p.survey, kind, *s)
	note := label + someOf(shown)
	if r.Stored {
		note += " (the query of the last counted file)"
	}
	r.Notes = append(r.Notes, note)
	return err
}

// marked returns the selected names of a kind. Those that have no rows are marked, and come first.
func marked(survey *survey, kind string, s Selection) (names []string, err error) {
	if !s.MarkEmpty {
		return *s.names(kind), nil
	}
	withRows, err := survey.namesWithRows(kind, s)
	slices.Sort(withRows)
	var filled []string
	for _, name := range *s.names(kind) {
		if _, found := slices.BinarySearch(withRows, name); found {
			filled = append(filled, name)
		} else {
			names = append(names, name+" (no rows)")
		}
	}
	return append(names, filled...), err
}

// warnOfNames warns of each selected name that is excluded or was never loaded.
func (r *Report) warnOfNames(survey *survey, kind string, names []catalogue.Resolved) error {
	var unknown []string
	for _, name := range names {
		if name.Excluded {
			r.Warnings = append(r.Warnings, problem.Problem{Cause: fmt.Sprintf("the %s %q is excluded", kind, name.Name), Hint: "`tally exclude " + kind + "` lists the rules"})
		} else if !name.Known {
			unknown = append(unknown, name.Name)
		}
	}
	if unknown == nil {
		return nil
	}
	all, err := survey.naming.Names(survey.tx, kind)
	// Finding the nearest takes a look at every name, and a long list of hints helps nobody.
	const mostHints = 20
	nearest := catalogue.Nearest(unknown[:min(len(unknown), mostHints)], catalogue.Spelt(all))
	for i, name := range unknown {
		warning := problem.Problem{Cause: fmt.Sprintf("no %s named %q was loaded", kind, name)}
		if i < len(nearest) && nearest[i] != "" {
			warning.Hint = fmt.Sprintf("the nearest is %q", nearest[i])
		}
		r.Warnings = append(r.Warnings, warning)
	}
	return err
}

func someOf(names []string) string {
	const most = 20
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
