package overlap

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// This file finds corrected rows, which a merge would add beside their earlier selves.

// checkCopies looks among the records that a merge adds for changed copies of a source's rows.
func (c *fileCase) checkCopies(plan *Plan, families []*family) (*Plan, error) {
	if plan.Known == c.file.Records || families == nil {
		return plan, nil
	}
	adding := map[cell.Day]int{}
	err := c.file.eachDay(plan.Held, func(position int64, day cell.Day) {
		if !plan.LeavesOut(position) && (day != 0 || !c.file.dated()) {
			adding[day]++
		}
	})
	if err != nil {
		return nil, err
	}
	for _, f := range families {
		if !f.isSource() && f.strength == none {
			continue
		}
		both, err := c.compareWith(f, 0, adding)
		if err != nil {
			return nil, err
		}
		s := changedCopies(both, plan)
		if same := f.withSameValues(c.file); s >= likely && same != nil {
			return c.known(same), nil
		}
		if s >= likely && f.isSource() {
			return refuse(ChangedCopies, f.chief), nil
		}
		if s > none && plan.Warnings == nil {
			plan.warn(MayRepeat, f.chief, c.file.Records-plan.Known)
		}
	}
	return plan, nil
}

// changedCopies weighs the records that a merge adds against the rows that the file no longer has.
func changedCopies(both comparison, plan *Plan) strength {
	gone := goneRows(both, plan)
	isAdded := func(r stage.Record) bool { return !plan.LeavesOut(r.At) }
	isGone := func(r stage.Record) bool { return gone[r.At] }
	left := compare(filter(both.ours, isAdded), filter(both.theirs, isGone), false, both.requests)
	if left.days == 0 {
		return none
	}
	if s := left.strength(); s >= likely {
		return s
	}
	if left.bothHave(byID) || left.bothHave(byTime) {
		// A row that keeps its number and time, or the one that it has, is the same row.
		same := min(left.shared(byID), left.shared(byTime))
		if !left.bothHave(byID) || !left.bothHave(byTime) {
			same = max(left.shared(byID), left.shared(byTime))
		}
		return onlyIf(same > 0 && !both.requests, min(both.strength(), likely))
	}
	// A window that has moved on loses rows at one end and gains them at the other. A correction does both in one place.
	ourStart, ourEnd := edges(both.ours, isAdded)
	theirStart, theirEnd := edges(both.theirs, isGone)
	if len(left.ours) < len(both.ours) && (left.days > 1 || ourStart && theirStart || ourEnd && theirEnd) {
		return weak
	}
	return left.strength()
}

// goneRows returns the ids of their rows that are not among the records which a plan leaves out.
func goneRows(both comparison, plan *Plan) map[int64]bool {
	kept := map[uint64]int{}
	for _, r := range both.ours {
		if plan.LeavesOut(r.At) {
			kept[r.Hash]++
			if r.Former != r.Hash {
				kept[r.Former]++
			}
		}
	}
	// Equal records are paired from the end, since a window loses its oldest.
	gone := map[int64]bool{}
	for _, r := range slices.Backward(both.theirs) {
		gone[r.At] = kept[r.Hash] <= 0
		kept[r.Hash]--
	}
	return gone
}

// edges reports whether a changed record stands before an unchanged one, and whether one stands after.
func edges(rs records, isChanged func(stage.Record) bool) (before, after bool) {
	for i := 1; i < len(rs); i++ {
		before = before || isChanged(rs[i-1]) && !isChanged(rs[i])
		after = after || !isChanged(rs[i-1]) && isChanged(rs[i])
	}
	return before, after
}
