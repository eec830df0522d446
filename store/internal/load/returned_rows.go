package load

import (
	"cmp"
	"encoding/json"
	"iter"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file adds the rows of a runner whom `tally forget --remove` has let back in. A diary from which they were left
// out is known by its bytes, and would otherwise add nothing.

// storeDiary is storeLog, after the rows of any runner who has been let back in. Those are a load of their own.
func storeDiary(s *session, f *file, result *api.Loaded) error {
	returned, err := storeReturnedRows(s, f)
	if err != nil {
		return err
	}
	if err := storeLog(s, f, result); err != nil {
		return err
	}
	result.ID = cmp.Or(result.ID, returned.ID)
	result.Added += returned.Added
	result.Changed += returned.Changed
	result.TakenBack += returned.TakenBack
	result.Known -= min(returned.Added+returned.Changed, result.Known)
	result.Earlier = cmp.Or(returned.Earlier, result.Earlier)
	return nil
}

// storeReturnedRows stores the rows that the file's known version lacks, of the runners who are not forgotten any more.
// The rule decides on them as if those were the only runners, so that an old file changes nobody else's rows.
func storeReturnedRows(s *session, f *file) (result api.Loaded, err error) {
	v, err := knownWithLacks(s, f)
	if err != nil || v == nil {
		return result, err
	}
	returning, runners, err := f.rowsLackedBy(v)
	if err != nil || returning.Count == 0 {
		return result, err
	}
	c := reload.Case{Table: s.table, File: &returning.version, Rows: returning.Rows, Replaces: v}
	plan, err := reload.Decide(c, historyOfRunners{history: newHistory(s, returning), runners: runners})
	if err != nil {
		return result, err
	}
	defer plan.Close()
	earlier, err := ledger.LastLoadOf(s.tx, plan.Exports)
	if err != nil {
		return result, err
	}
	result = f.result()
	copyCounts(&result, plan, earlier)
	result.Earlier = earlier.ID

	c.File = f.completed(v, runners)
	if plan.IsLoad() {
		if err := write(s, returning, c, plan, earlier, &result); err != nil {
			return result, err
		}
	}
	return result, ledger.AddVersion(s.tx, s.table, c.File, plan.Exports)
}

// knownWithLacks returns the version that the file is or has grown from, if that lacks some runner's rows.
func knownWithLacks(s *session, f *file) (*reload.Version, error) {
	anyLacks, err := ledger.AnyLacks(s.tx)
	if err != nil || !anyLacks {
		return nil, err
	}
	c, err := newCase(s, f, f.options.Mode)
	if err != nil || c.Grown == nil || c.Grown.Lacks == "" {
		return nil, err
	}
	return c.Grown, nil
}

// rowsLackedBy returns a copy of the file with just the rows that were left out of a version as forgotten, and the
// runners of those rows.
func (f *file) rowsLackedBy(v *reload.Version) (*file, ledger.Lacks, error) {
	lacks, found := ledger.ParseLacks(v.Lacks), ledger.Lacks{}
	part := *f
	part.File = new(*f.File)
	err := part.keepOnly(func(b *checked.Batch, row int) bool {
		runner := ledger.RunnerDigest(f.runnerAt(b, row))
		wasHeld := f.digests.are(v) || b.Lines[row] <= v.LastLine
		if wasHeld && lacks[runner] {
			found[runner] = true
		}
		return wasHeld && lacks[runner]
	})
	return &part, found, err
}

// completed returns a copy of a known version, to be stored as a new one. Some runners are taken out of its Lacks.
func (f *file) completed(v *reload.Version, runners ledger.Lacks) *reload.Version {
	lacks := ledger.ParseLacks(v.Lacks)
	for runner := range runners {
		delete(lacks, runner)
	}
	completed := *v
	completed.Lacks = lacks.String()
	completed.Load = 0
	completed.FirstID, completed.LastID = f.version.FirstID, f.version.LastID
	completed.RowsDigest, completed.OnlyWho, completed.Fingerprinted = 0, 0, 0
	if f.digests.are(v) {
		completed.Unended = f.version.Unended
	}
	return &completed
}

// historyOfRunners is a history in which only some runners have rows.
type historyOfRunners struct {
	history
	runners ledger.Lacks
}

func (h historyOfRunners) Rows(versions []*reload.Version, span match.Span) iter.Seq2[*match.Row, error] {
	return func(yield func(*match.Row, error) bool) {
		for r, err := range h.history.Rows(versions, span) {
			isShown := err != nil || h.runners[r.Who]
			if isShown && !yield(r, err) {
				return
			}
		}
	}
}

// recount works out a version's Rows and RowsDigest again, if erasing a runner or letting one back in has cleared the
// digest. It takes them from a file that has grown from the version: the rows before a position, and the version's last
// row if that had no line end.
func recount(v *reload.Version, f *file, position int64) error {
	if v.RowsDigest != 0 || v.IsUpgraded() {
		return nil
	}
	var gained reload.Version
	if err := gained.Describe(f.Rows, position, false); err != nil {
		return err
	}
	v.Rows = position
	v.RowsDigest = f.version.RowsDigest - gained.RowsDigest
	v.Identifiers = f.version.Identifiers
	var unended match.Row
	if json.Unmarshal([]byte(v.Unended), &unended) == nil {
		v.Rows++
		v.RowsDigest += unended.WholeDigest()
	}
	return nil
}
