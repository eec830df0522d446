package load

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/problem"
)

// replace unloads the latest load of a file's path, with the loads that it
// continues. It sets the file's mode to the one that they were loaded in.
func replace(s *session, f *file, r *Result) error {
	f.mode = Recognise
	ids, err := ledger.Chain(s.tx, s.table, f.path, f.flags())
	if err != nil {
		return err
	}
	if len(ids) == 0 {
		return warnNothingToReplace(s, f, r)
	}
	if f.Count == 0 {
		return problem.Fail(problem.ErrBadInput, problem.Problem{
			File:  f.name,
			Cause: "holds no rows to put in place of the earlier ones",
			Hint:  fmt.Sprintf("if they are to go, `tally unload %d`", ids[0]),
		})
	}
	how, err := ledger.HowLoaded(s.tx, ids[0])
	if err != nil {
		return err
	}
	if how.Refreshed && f.canBeRefreshed() {
		f.mode = Refresh
	} else if how.Merged {
		f.mode = Merge
	}
	last, err := ledger.Find(s.tx, ids[0])
	if err != nil {
		return err
	}
	var rows int64
	for _, id := range ids {
		u, err := unload(s, id)
		if err != nil {
			return err
		}
		rows += u.Rows
	}
	slices.Reverse(ids)
	r.Replaced = ids
	warnIfOtherDays(f, last, rows, r)
	return nil
}

// warnIfOtherDays warns if a file shares no day with the last load that it replaced.
func warnIfOtherDays(f *file, last ledger.Load, rows int64, r *Result) {
	days := cell.Span{First: cell.ISODay([]byte(last.FirstDate)), Last: cell.ISODay([]byte(last.LastDate))}
	if days.First != 0 && f.Span.First != 0 && !days.Meets(f.Span) {
		r.warn(problem.Problem{
			Cause: fmt.Sprintf("--replace took back %s from %s to %s, and this file has none of those days", problem.Plural(rows, "row"), days.First, days.Last),
			Hint:  "if they should have stayed, load their file again; --refresh never touches other days",
		})
	}
}

// warnNothingToReplace warns if the rows to correct may have come from another path.
func warnNothingToReplace(s *session, f *file, r *Result) error {
	others, err := ledger.HasDays(s.tx, s.table, f.Span)
	// In an update, a file that is new is no surprise.
	if others && !f.inUpdate {
		r.warn(problem.Problem{
			Cause: "no load has this path, so --replace undid nothing",
			Hint:  "if it corrects a file that had another name, find that in `tally loads` and unload it",
		})
	}
	return err
}
