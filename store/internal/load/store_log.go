package load

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// storeLog loads a file of sales, workouts or visits: it has a plan made, and writes what that says.
func storeLog(s *session, f *file, result *api.Loaded) error {
	c, err := newCase(s, f, f.options.Mode)
	if err != nil {
		return err
	}
	plan, err := reload.Decide(c, newHistory(s, f))
	if err != nil {
		return err
	}
	defer plan.Close()
	if plan.Question != nil {
		return questionError(s, f, plan)
	}
	earlier, err := ledger.LastLoadOf(s.tx, plan.Exports)
	if err != nil {
		return err
	}
	copyCounts(result, plan, earlier)
	result.Reasons = reasons(s, f, plan)
	warn(result, f.lineWarnings(c.Grown, earlier.BadRows)...)

	result.TookList, err = bringsNewList(s, f, result)
	if err != nil {
		return err
	}
	categories, err := newCategories(s, f, c, plan)
	if err != nil {
		return err
	}
	result.Recategorised = categories.Moved
	if result.TookList || result.Recategorised > 0 || plan.IsLoad() {
		if err := write(s, f, c, plan, earlier, result); err != nil {
			return err
		}
	} else if f.holdsNothing() || isSeenAgain(f, c.Grown) {
		return nil
	}
	if err := completeMeanings(f, c); err != nil {
		return err
	}
	if err := addVersion(s, c, plan); err != nil {
		return err
	}
	return addCategories(s, c, categories)
}

// copyCounts puts a plan's counts into a result.
func copyCounts(result *api.Loaded, plan *reload.Plan, earlier ledger.Load) {
	result.Added = plan.Added
	result.Changed = plan.Changed
	result.TakenBack = plan.TakenBack
	result.Known = plan.Known
	result.Filled = plan.Filled
	if plan.Known > 0 {
		result.Earlier = cmp.Or(earlier.ID, plan.SharedWith)
	}
}

// isSeenAgain reports whether the ledger has the file just as it is, with its path and source.
func isSeenAgain(f *file, known *reload.Version) bool {
	return known != nil && f.digests.are(known) && known.Path == f.version.Path && known.Source == f.version.Source
}

func addVersion(s *session, c reload.Case, plan *reload.Plan) error {
	if c.Grown != nil && c.Grown.IsUpgraded() {
		// The earlier reading may have given its rows other days, or none.
		c.File.Span = c.File.Joined(c.Grown.Span)
	}
	if c.Cut && c.Grown == nil && plan.Exports != nil {
		// The export may already hold the rows that were cut off. So the whole file, when it comes, must be compared by
		// its rows, and not be taken for this one grown.
		c.File.ForgetSize()
	}
	if err := ledger.AddVersion(s.tx, s.table, c.File, plan.Exports); err != nil {
		return err
	}
	return ledger.AddFingerprints(s.tx, c.File, plan.Fingerprints)
}

// newCase returns what package reload needs to decide on a file. That includes the version which the file has grown
// from, or stands in place of.
func newCase(s *session, f *file, mode api.Mode) (c reload.Case, err error) {
	c = reload.Case{
		Table: s.table, File: new(f.version), Rows: f.Rows, Voids: f.Voids,
		Mode: mode, Cut: f.CutEnd != 0, Updating: f.inUpdate, Sheets: f.allSheets,
	}
	switch c.Mode {
	case api.Again:
		return c, nil
	case api.Replace:
		c.Replaces, err = versionToReplace(s, f)
		if err != nil || c.Replaces != nil {
			return c, err
		}
	}
	v, err := known(s, f, mode)
	if err != nil || v == nil {
		return c, err
	}
	if readsAnew(f, v) || c.Mode == api.Replace {
		c.Replaces = v
		return c, nil
	}
	c.Grown = v
	// The rows that it had stay as they were read.
	c.File.Reading = v.Reading
	if f.digests.are(v) {
		c.From, c.Voids = f.Count, nil
		return c, nil
	}
	c.From, err = f.After(v.LastLine)
	if err != nil {
		return c, err
	}
	err = recount(v, f, c.From)
	if err == nil && c.Voids != nil {
		c.VoidsFrom, err = c.Voids.After(v.LastLine)
	}
	return c, err
}

// versionToReplace returns the last version from the file's path, or nil.
// It fails if the file is not fit to stand in place of another.
func versionToReplace(s *session, f *file) (*reload.Version, error) {
	versions, err := ledger.AtPath(s.tx, s.table, f.version.Path)
	if err != nil {
		return nil, err
	}
	// One path can feed several exports, so a version with the file's own scope comes first.
	var overwritten, notExcluded *reload.Version
	for _, v := range versions {
		if f.version.Overwrites(v) {
			overwritten = v
		} else if !f.version.Excludes(v.Scope) {
			notExcluded = v
		}
	}
	last := cmp.Or(beforeTrimming(overwritten, versions), notExcluded)
	switch {
	case f.CutEnd != 0:
		return nil, f.refusal(problem.Problem{
			Line: f.CutEnd, Cause: "ends in half a line, so it cannot stand in place of an earlier file",
			Hint: "load it again when it is complete",
		})
	case last != nil && f.Count == 0:
		return nil, f.refusal(problem.Problem{
			Cause: "holds no rows to put in place of the earlier ones",
			Hint:  "if they are to go, find their load in `tally loads` and unload it",
		})
	}
	return last, nil
}

// bringsNewList reports whether a counted file's catalogue or query is not the one in effect.
func bringsNewList(s *session, f *file, result *api.Loaded) (bool, error) {
	if f.Catalogue != nil {
		list, err := catalogue.Receive(s.tx, s.catalogue(), f.Catalogue)
		if err != nil {
			return false, err
		}
		warn(result, list.Warnings...)
		if list.IsNews {
			return true, nil
		}
	}
	if f.Query == nil {
		return false, nil
	}
	query, err := ledger.Query(s.tx, s.table.Name)
	return query == nil || !slices.Equal(query, f.Query), err
}

// write carries out a plan as a new load, and completes the file's version.
func write(s *session, f *file, c reload.Case, plan *reload.Plan, earlier ledger.Load, result *api.Loaded) (err error) {
	result.ID, err = ledger.Add(s.tx, s.table, ledger.Entry{
		Path: f.version.Path, Format: result.Format, Span: f.version.Days(), Continues: earlier.ID, Query: f.Query,
		Rows: plan.Added, LeftOut: plan.Known + plan.Changed, BadRows: f.BadCount,
	})
	if err != nil {
		return err
	}
	if f.Catalogue != nil {
		if err := catalogue.Apply(s.tx, s.catalogue(), result.ID, nil); err != nil {
			return err
		}
	}
	// Adding comes first, so that no new row takes the id of one that may be put back.
	ids, err := addRows(s, f, addedRows(f, plan), result)
	if err != nil {
		return err
	}
	c.File.Load = result.ID
	c.File.FirstID, c.File.LastID = ids.First, ids.Last
	if err := s.log(f.Fields).Apply(result.ID, plan, f.Rows); err != nil {
		return err
	}
	if f.Format == input.Counted {
		// The customer's rules take each type in a counted file as it is.
		return nil
	}
	return s.rows.PairSports(result.ID)
}

// addedRows yields the rows that a plan adds.
func addedRows(f *file, plan *reload.Plan) iter.Seq2[*checked.Batch, error] {
	return func(yield func(*checked.Batch, error) bool) {
		for batch, err := range f.Batches(plan.KnownFirst) {
			if err != nil {
				yield(nil, err)
				return
			}
			f.options.Progress("storing "+f.name, batch.Start, f.Count)
			if plan.Added < f.Count {
				batch, _ = batch.Filter(plan.Adds)
			}
			if batch.Len() > 0 && !yield(batch, nil) {
				return
			}
		}
	}
}

// addRows stores rows as the result's load, and returns their ids.
func addRows(s *session, f *file, rows iter.Seq2[*checked.Batch, error], result *api.Loaded) (logs.IDs, error) {
	appended, err := s.rows.Append(result.ID, f.Fields, rows)
	if err != nil {
		return logs.IDs{}, err
	}
	// A trigger of the user's may have skipped some.
	if appended.Rows != result.Added {
		result.Added = appended.Rows
		if err := ledger.SetRows(s.tx, result.ID, result.Added); err != nil {
			return logs.IDs{}, err
		}
	}
	if appended.Listed == 0 {
		return appended.IDs, nil
	}
	warnings, err := catalogue.WarnUnlisted(s.tx, result.ID, appended.Listed)
	warn(result, warnings...)
	return appended.IDs, err
}
