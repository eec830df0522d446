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
	c.joinSource(plan, families)
	ofSource, ofOtherTill := map[int64]bool{}, map[int64]bool{}
	for _, f := range families {
		for _, p := range f.loads {
			ofSource[p.Series] = ofSource[p.Series] || f.isSource()
			ofOtherTill[p.Series] = f.otherTill
		}
	}
	for _, former := range []bool{true, false} {
		var series []int64
		for _, p := range c.prints {
			mayBeOfSource := p.Scope.sameFilter(c.file.Scope) && !p.namedApart(&c.file.Print) && !ofOtherTill[p.Series]
			if c.isTip(p) && p.Former == former && (ofSource[p.Series] || mayBeOfSource) {
				series = append(series, p.Series)
			}
		}
		if err := c.leaveOutHeld(plan, series, former); err != nil {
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
