package load

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// storeLog loads a file of sales, workouts or visits: it has a plan made, and writes what that says.
func storeLog(s *session, f *file, r *Result) error {
	c, err := newCase(s, f)
	if err != nil {
		return err
	}
	h := history{s.log(f.Fields)}
	plan, err := reload.Decide(c, h)
	if err != nil {
		return err
	}
	defer plan.Close()
	if plan.Question != nil {
		return ask(s, f, c, plan.Question)
	}
	earlier, err := ledger.LastLoadOf(s.tx, plan.Sources)
	if err != nil {
		return err
	}
	r.Added, r.Changed, r.Known, r.Filled, r.TakenBack = plan.Added, plan.Changed, plan.Known, plan.Filled, plan.TakenBack
	if r.Known > 0 {
		r.Earlier = earlier.ID
	}
	r.warn(f.lineWarnings(c.Grown, earlier.BadRows)...)
	news, err := bringsNews(s, f, r)
	if err != nil {
		return err
	}
	if news || r.Added+r.Changed+r.Filled+r.TakenBack > 0 {
		if err := write(s, f, c, plan, earlier, r); err != nil {
			return err
		}
	} else if isSeenAgain := c.Grown != nil && f.isAll(c.Grown) && c.Grown.Path == f.version.Path && c.Grown.Name == f.version.Name; isSeenAgain || f.Count == 0 {
		return nil
	}
	if c.Grown != nil && c.Grown.IsUpgraded() {
		// The earlier reading may have given its rows other days, or none.
		c.File.Span = c.File.Joined(c.Grown.Span)
	}
	if c.Cut && c.Grown == nil && plan.Sources != nil {
		// The source may hold the part that was cut off, so the file's rest will have to go by its rows.
		c.File.Size = 0
	}
	return ledger.AddVersion(s.tx, s.table, c.File, plan.Sources)
}

// newCase finds what the file has grown from, or stands in place of.
func newCase(s *session, f *file) (c reload.Case, err error) {
	version := f.version
	c = reload.Case{File: &version, Rows: f.Rows, Mode: f.options.Mode, Cut: f.CutEnd != 0, Updating: f.inUpdate, Workouts: s.table == tables.Diary}
	if c.Mode == api.Again {
		return c, nil
	}
	if c.Mode == api.Replace {
		if c.Replaces, err = replaced(s, f); c.Replaces != nil || err != nil {
			return c, err
		}
	}
	v, err := known(s, f)
	switch {
	case v == nil || err != nil:
		return c, err
	case f.readsAnew(v) || c.Mode == api.Replace:
		c.Replaces = v
		return c, nil
	}
	// The rows that it had stay as they were read.
	c.Grown, c.From, version.Reading = v, f.Count, v.Reading
	if !f.isAll(v) {
		c.From, err = f.After(v.LastLine)
	}
	return c, err
}

// replaced returns the last version from the file's path, or nil. One
// path can feed several sources, so a version with the file's scope is preferred.
func replaced(s *session, f *file) (last *reload.Version, err error) {
	versions, err := ledger.AtPath(s.tx, s.table, f.version.Path)
	for _, v := range versions {
		if f.version.Overwrites(v) || !f.version.Excludes(v.Scope) && (last == nil || !f.version.Overwrites(last)) {
			last = v
		}
	}
	switch {
	case err != nil:
		return nil, err
	case f.CutEnd != 0:
		return nil, f.refusal(problem.Problem{
			Line: f.CutEnd, Cause: "ends in half a line, so it cannot stand in place of an earlier file",
			Hint: "load it again when it is complete",
		})
	case last != nil && f.Count == 0:
		return nil, f.refusal(problem.Problem{
			Cause: "holds no rows to put in place of the earlier ones", Hint: "if they are to go, find their load in `tally loads` and unload it",
		})
	}
	return last, nil
}

// bringsNews reports whether a counted file's catalogue or query is not the one in effect.
func bringsNews(s *session, f *file, r *Result) (news bool, err error) {
	if f.Catalogue != nil {
		entries, err := catalogue.Stage(s.tx, s.catalogue(), f.Catalogue)
		if r.warn(entries.Warnings...); entries.IsNews || err != nil {
			return true, err
		}
	}
	if f.Query == nil {
		return false, nil
	}
	query, err := ledger.Query(s.tx, s.table.Name)
	return query == nil || !slices.Equal(query, f.Query), err
}

// write carries out a plan as a new load, and completes the file's version.
func write(s *session, f *file, c reload.Case, plan *reload.Plan, earlier ledger.Load, r *Result) (err error) {
	entry := ledger.Entry{
		Path: f.version.Path, Format: r.Format, Rows: r.Added, LeftOut: r.Known + r.Changed, BadRows: r.Bad,
		Span: f.version.Days(), Continues: earlier.ID, Query: f.Query,
	}
	if r.ID, err = ledger.Add(s.tx, s.table, entry); err != nil {
		return err
	}
	if f.Catalogue != nil {
		if err := catalogue.Apply(s.tx, s.catalogue(), r.ID, nil); err != nil {
			return err
		}
	}
	// Adding comes first, so that no new row takes the id of one that may be put back.
	ids, err := add(s, f, c.From, plan, r)
	if err != nil {
		return err
	}
	c.File.Load, c.File.FirstID, c.File.LastID = r.ID, ids.First, ids.Last
	if err := s.log(f.Fields).Change(r.ID, plan, f.Rows, c.Replaces != nil); err != nil || r.Format == "counted" {
		return err
	}
	return s.rows.PairSports(r.ID)
}

// add stores the rows that a plan adds, none of which comes before a position.
func add(s *session, f *file, from int64, plan *reload.Plan, r *Result) (logs.IDs, error) {
	appended, err := s.rows.Append(r.ID, f.Fields, func(yield func(*checked.Batch, error) bool) {
		for b, err := range f.Batches(from) {
			f.options.Progress("storing "+f.name, b.Start, f.Count)
			if err == nil && plan.Added < f.Count {
				b, _ = b.Keep(plan.Adds)
			}
			if (err != nil || b.Len() > 0) && !yield(b, err) {
				return
			}
		}
	})
	// A trigger of the user's may have skipped some.
	if err == nil && appended.Rows != r.Added {
		r.Added = appended.Rows
		err = ledger.SetRows(s.tx, r.ID, r.Added)
	}
	if err != nil || appended.Listed == 0 {
		return appended.IDs, err
	}
	warnings, err := catalogue.WarnUnlisted(s.tx, r.ID, appended.Listed)
	r.warn(warnings...)
	return appended.IDs, err
}
