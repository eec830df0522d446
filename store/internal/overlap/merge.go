package overlap

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// merge extends a plan to leave out each record as many times as earlier loads hold it.
func (c *fileCase) merge(plan *Plan) (*Plan, error) {
	families, err := c.weighFamilies(plan)
	if err != nil {
		return nil, err
	}
	c.joinSource(plan, families)
	ofSource := map[int64]bool{}
	for _, f := range families {
		for _, p := range f.loads {
			ofSource[p.Series] = ofSource[p.Series] || f.isSource()
		}
	}
	for _, former := range []bool{true, false} {
		var series []int64
		for _, p := range c.prints {
			if c.isTip(p) && p.Former == former && (ofSource[p.Series] || p.Scope.sameFilter(c.file.Scope) && !p.namedApart(&c.file.Print)) {
				series = append(series, p.Series)
			}
		}
		if err := c.leaveOutHeld(plan, series, former); err != nil {
			return nil, err
		}
	}
	for position := plan.Held; position < c.file.Records; position++ {
		plan.Known += flag(plan.Scattered.Has(position))
	}
	return c.checkCopies(plan, families)
}

// leaveOutHeld adds to the plan the records that some series hold, and that it does not leave out already.
func (c *fileCase) leaveOutHeld(plan *Plan, series []int64, former bool) error {
	if series == nil {
		return nil
	}
	// Both sides are dealt into piles by hash, so that one pile at a time is in memory.
	const perPile = 200_000
	var ours, theirs piles
	defer ours.buffer.Close()
	defer theirs.buffer.Close()
	ours.piles, theirs.piles = make([]pile, c.file.Records/perPile+1), make([]pile, c.file.Records/perPile+1)
	err := each(c.file.Hashes(former), func(position int64, hash uint64) bool {
		if !plan.Scattered.Has(position) {
			ours.add(hash, position)
		}
		return ours.err == nil
	})
	for i := 0; i < len(series) && err == nil; i++ {
		err = c.ledger.Chunks(series[i], c.file.Span, func(chunk Chunk) bool {
			for i := range chunk.Hashes.Len() {
				if !chunk.Hashes.IsLeftOut(i) {
					theirs.add(chunk.Hashes.At(i), chunk.Load)
				}
			}
			return theirs.err == nil
		})
	}
	type count struct{ ours, theirs int64 }
	counts, needed := map[uint64]count{}, map[int64]bool{}
	for pile := 0; pile < len(ours.piles) && err == nil; pile++ {
		clear(counts)
		ours.each(pile, func(hash uint64, _ int64) { counts[hash] = count{ours: counts[hash].ours + 1} })
		theirs.each(pile, func(hash uint64, load int64) {
			if n := counts[hash]; n.theirs < n.ours {
				counts[hash], needed[load] = count{n.ours, n.theirs + 1}, true
			}
		})
		ours.each(pile, func(hash uint64, position int64) {
			if n := counts[hash]; n.theirs > 0 {
				counts[hash] = count{n.ours, n.theirs - 1}
				plan.Scattered.add(position)
			}
		})
	}
	plan.Needs = append(plan.Needs, slices.Sorted(maps.Keys(needed))...)
	return cmp.Or(err, ours.err, theirs.err)
}

// checkCopies looks among the records that a merge adds for changed copies of a source's rows.
func (c *fileCase) checkCopies(plan *Plan, families []*family) (*Plan, error) {
	if plan.Known == c.file.Records || families == nil {
		return plan, nil
	}
	adding := map[cell.Day]int{}
	err := c.file.Staged.Each(plan.Held, func(start int64, b *stage.Batch) error {
		for i, row := range b.Rows {
			if !plan.LeavesOut(start+int64(i)) && (row.Day != 0 || !c.file.dated()) {
				adding[row.Day]++
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, f := range families {
		if !f.isSource() && f.strength == none {
			continue
		}
		ours, theirs, err := c.sample(f, 0, adding)
		if err != nil {
			return nil, err
		}
		s := changedCopies(compare(ours, theirs, f.kin, c.file.Staged.IsAccessLog), plan)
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
	kept := map[uint64]int{}
	for _, r := range both.ours {
		if plan.LeavesOut(r.At) {
			kept[r.Hash]++
			kept[r.Former] += int(flag(r.Former != r.Hash))
		}
	}
	// Equal records are paired from the end, since a window loses its oldest.
	gone := map[int64]bool{}
	for _, r := range slices.Backward(both.theirs) {
		gone[r.At] = kept[r.Hash] <= 0
		kept[r.Hash]--
	}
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
		return strength(flag(same > 0 && !both.requests)) * min(both.strength(), likely)
	}
	// A window that has moved on loses rows at one end and gains them at the other. A correction does both in one place.
	ourStart, ourEnd := edges(both.ours, isAdded)
	theirStart, theirEnd := edges(both.theirs, isGone)
	if len(left.ours) < len(both.ours) && (left.days > 1 || ourStart && theirStart || ourEnd && theirEnd) {
		return weak
	}
	return left.strength()
}

func filter(rs records, keep func(stage.Record) bool) records {
	return slices.DeleteFunc(slices.Clone(rs), func(r stage.Record) bool { return !keep(r) })
}

// edges reports whether an odd record stands before one that is not, and whether one stands after.
func edges(rs records, isOdd func(stage.Record) bool) (before, after bool) {
	for i := 1; i < len(rs); i++ {
		before = before || isOdd(rs[i-1]) && !isOdd(rs[i])
		after = after || !isOdd(rs[i-1]) && isOdd(rs[i])
	}
	return before, after
}
