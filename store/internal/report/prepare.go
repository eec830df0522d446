package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/totals"
)

// Report is a report with its selection, ready to run. store.Report documents it.
type Report struct {
	Statement
	Names    []string
	Stored   bool
	Notes    []string
	Warnings []problem.Problem
}

// Prepare defines the relations that a report reads. It fails with ErrBadOption
// if the selection does not fit the report, and with ErrNoData if its tables are empty.
func Prepare(t *db.Tx, d Definition, s Selection) (*Report, error) {
	read, err := ours(t, d)
	if err != nil {
		return nil, err
	}
	flags := d.flags(read)
	s.spread(flags)
	if err := d.check(s, flags); err != nil {
		return nil, err
	}
	r := &Report{}
	if d.Name != "" {
		if err := r.requireRows(t, read); err != nil {
			return nil, err
		}
	}
	b := &builder{query: d.SQL, selection: s, params: d.params(s)}
	if len(read) > 0 {
		if err := r.survey(t, d, read, b); err != nil {
			return nil, err
		}
	}
	for _, relation := range read {
		b.define(relation.name, relation.how, relation.sql(b))
	}
	r.Statement = Statement{SQL: sqltext.With(metre.shown(d.SQL), b.ctes), Params: b.params}
	return r, nil
}

// ours returns the relations that tally defines for a report. A table or view of
// the same name takes the place of one, but only in the user's own queries.
func ours(t *db.Tx, d Definition) (kept []relation, err error) {
	for _, r := range relationsIn(d.SQL) {
		theirs, err := t.Has(r.name)
		if err != nil {
			return nil, err
		}
		if !theirs || d.isBuiltIn() {
			kept = append(kept, r)
		}
	}
	return kept, nil
}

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

// survey gives the builder what it needs to know of the database, and notes what is selected.
func (r *Report) survey(t *db.Tx, d Definition, read []relation, b *builder) (err error) {
	b.naming, err = catalogue.ReadNaming(t)
	if err != nil {
		return err
	}
	for _, log := range logsOf(read) {
		if err := r.warnUndated(t, log, b.selection.period()); err != nil {
			return err
		}
		if err := r.selectNames(t, d, log, b); err != nil {
			return err
		}
	}
	if len(b.selection.Ignore) > 0 {
		r.Notes = append(r.Notes, "Ignoring: "+someOf(b.selection.Ignore))
	}
	if slices.ContainsFunc(read, func(r relation) bool { return slices.Contains(r.flags, "ignore") }) {
		b.pairs, err = catalogue.Bigrams(t)
	}
	return err
}

func (r *Report) warnUndated(t *db.Tx, log *dataset.Table, period totals.Period) error {
	if !period.IsSet() {
		return nil
	}
	count, err := totals.CountRows(t, log)
	if count.Undated > 0 {
		r.Warnings = append(r.Warnings, problem.Problem{Cause: fmt.Sprintf("the period leaves out %s of %s", problem.Plural(count.Undated, "undated row"), log.Name)})
	}
	return err
}

// selectNames settles which of a log's kiosks or types count.
func (r *Report) selectNames(t *db.Tx, d Definition, log *dataset.Table, b *builder) (err error) {
	kind := log.Counted.Query
	if kind == "" {
		return nil
	}
	names := b.selection.names(kind)
	switch {
	case len(*names) > 0:
		*names, err = r.asLoaded(t, b.naming, kind, *names)
	case d.CountedQuery && !b.selection.All:
		*names, err = ledger.Query(t, log)
		r.Stored = *names != nil
	default:
		*names = nil
	}
	r.Names = slices.Compact(*names)
	*names = r.Names
	var note string
	switch {
	case r.Names == nil:
		note = "all"
	case r.Stored:
		note = someOf(r.Names) + " (the query of the last counted file)"
	default:
		note = someOf(r.Names)
	}
	r.Notes = append(r.Notes, strings.ToUpper(kind[:1])+kind[1:]+"s: "+note)
	return err
}

// asLoaded returns names as they were loaded, and warns of each that never was.
func (r *Report) asLoaded(t *db.Tx, naming *catalogue.Naming, kind string, names []string) ([]string, error) {
	printed, err := naming.Printed(t, kind, names)
	if err != nil || !slices.Contains(printed, "") {
		return printed, err
	}
	var unknown []string
	for i, name := range names {
		if printed[i] == "" {
			printed[i], unknown = name, append(unknown, name)
		}
	}
	all, err := naming.All(t, kind)
	for i, nearest := range catalogue.Nearest(unknown, all) {
		warning := problem.Problem{Cause: fmt.Sprintf("no %s named %q was loaded", kind, unknown[i])}
		if nearest != "" {
			warning.Hint = fmt.Sprintf("the nearest is %q", nearest)
		}
		r.Warnings = append(r.Warnings, warning)
	}
	return printed, err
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
