package overlap

import (
	"cmp"
	"maps"
	"slices"
)

// merge extends a plan to leave out each record as many times as earlier loads hold it.
func (c *fileCase) merge(plan *Plan) (*Plan, error) {
	families, err := c.weighFamilies(plan)
	if err != nil {
		return nil, err
	}
	joinSource(plan, families)
	for _, former := range []bool{true, false} {
		if err := c.leaveOutHeld(plan, c.seriesToMerge(families, former), former); err != nil {
			return nil, err
		}
	}
	for position := plan.Held; position < c.file.Records; position++ {
		if plan.Scattered.Has(position) {
			plan.Known++
		}
	}
	plan, err = c.checkCopies(plan, families)
	if err == nil && plan.Warnings == nil && !c.file.Staged.IsAccessLog {
		warnOfVoids(plan, families)
	}
	return plan, err
}

// seriesToMerge returns the series that are of the file's source, or may be, among those with one kind of hashes.
func (c *fileCase) seriesToMerge(families []*family, former bool) (series []int64) {
	ofSource, ofOtherTill := map[int64]bool{}, map[int64]bool{}
	for _, f := range families {
		for _, p := range f.loads {
			ofSource[p.Series] = ofSource[p.Series] || f.isSource()
			ofOtherTill[p.Series] = f.otherTill
		}
	}
	for _, p := range c.prints {
		mayBeOfSource := p.mayBeOneSource(&c.file.Print) && !ofOtherTill[p.Series]
		if c.isTip(p) && p.Former == former && (ofSource[p.Series] || mayBeOfSource) {
			series = append(series, p.Series)
		}
	}
	return series
}

// warnOfVoids warns if the file has dropped rows from the middle of its source's days.
func warnOfVoids(plan *Plan, families []*family) {
	for _, f := range families {
		if f.strength >= likely && f.lacking > 0 {
			plan.warn(Lacks, f.chief, f.lacking)
			return
		}
	}
}

// leaveOutHeld adds to the plan the records that some series hold, and that it does not leave out already.
func (c *fileCase) leaveOutHeld(plan *Plan, series []int64, former bool) error {
	if series == nil {
		return nil
	}
	// Both sides are dealt into piles by hash, so that one pile at a time is in memory.
	const perPile = 200_000
	count := c.file.Records/perPile + 1
	ours, theirs := newPiles(count), newPiles(count)
	defer ours.close()
	defer theirs.close()
	err := each(c.file.Hashes(former), func(position int64, hash uint64) bool {
		if !plan.Scattered.Has(position) {
			ours.add(hash, position)
		}
		return ours.err == nil
	})
	if err != nil {
		return err
	}
	for _, id := range series {
		if err := c.dealStored(id, theirs); err != nil {
			return err
		}
	}
	leaveOutPairs(plan, ours, theirs)
	return cmp.Or(ours.err, theirs.err)
}

// dealStored adds to some piles the hash and load of each record that a series stored and the file could repeat.
func (c *fileCase) dealStored(series int64, to *piles) error {
	return c.ledger.Chunks(series, c.file.Span, func(chunk Chunk) bool {
		for i := range chunk.Hashes.Len() {
			if !chunk.Hashes.IsLeftOut(i) {
				to.add(chunk.Hashes.At(i), chunk.Load)
			}
		}
		return to.err == nil
	})
}

// leaveOutPairs leaves out each position in our piles whose hash has a partner in theirs, and needs the partner's load.
func leaveOutPairs(plan *Plan, ours, theirs *piles) {
	type count struct{ ours, paired int64 }
	counts, needed := map[uint64]count{}, map[int64]bool{}
	for pile := range ours.piles {
		clear(counts)
		ours.each(pile, func(hash uint64, _ int64) { counts[hash] = count{ours: counts[hash].ours + 1} })
		theirs.each(pile, func(hash uint64, load int64) {
			if n := counts[hash]; n.paired < n.ours {
				counts[hash] = count{n.ours, n.paired + 1}
				needed[load] = true
			}
		})
		ours.each(pile, func(hash uint64, position int64) {
			if n := counts[hash]; n.paired > 0 {
				counts[hash] = count{n.ours, n.paired - 1}
				plan.Scattered.add(position)
			}
		})
	}
	plan.Needs = append(plan.Needs, slices.Sorted(maps.Keys(needed))...)
}
