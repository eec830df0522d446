package overlap

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// This file recognises a file that is an earlier one, has grown from it, or is the start of it.

// byBeginning returns the plan that leaves out as much of the file's start as one earlier load accounts for.
func (c *fileCase) byBeginning() (*Plan, error) {
	prints := c.beginningAlike()
	if prints == nil {
		return &Plan{}, nil
	}
	held, err := c.heldBy(prints)
	if err != nil {
		return nil, err
	}
	start, err := c.file.firstRecords()
	if err != nil {
		return nil, err
	}
	kin := map[int64]bool{}
	for _, p := range prints {
		kin[p.Series] = kin[p.Series] || p.sameOrigin(&c.file.Print)
	}
	c.sortBestFirst(prints, held)
	for _, p := range prints {
		if held[p] == 0 {
			break
		}
		inCommon := start[:min(held[p], int64(len(start)))]
		b := c.believe(p, strengthOf(inCommon), kin[p.Series])
		if b >= believedWithWarning {
			return c.leavingOut(p, held[p], b), nil
		}
		if b == doubted {
			c.doubted = cmp.Or(c.doubted, p)
		}
	}
	return &Plan{}, nil
}

// sortBestFirst prefers the most records, then a series that can be extended, then the file's own path, then a load.
func (c *fileCase) sortBestFirst(prints []*Print, held map[*Print]int64) {
	extends := func(p *Print) bool { return c.isTip(p) && held[p] < c.file.Records }
	slices.SortStableFunc(prints, func(a, b *Print) int {
		return cmp.Or(
			cmp.Compare(held[b], held[a]),
			trueFirst(extends(a), extends(b)),
			trueFirst(a.samePath(&c.file.Print), b.samePath(&c.file.Print)),
			trueFirst(!a.Sighting, !b.Sighting))
	})
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// leavingOut returns the plan for a file whose first records are believed to be those of a print.
func (c *fileCase) leavingOut(p *Print, held int64, b belief) *Plan {
	var plan *Plan
	if held == c.file.Records {
		plan = c.known(p)
	} else {
		plan = after(p, held)
		plan.Extends = c.isTip(p) && !p.Sparse
	}
	if b == believedWithWarning {
		// A sighting would silence the warning next time.
		plan.Remember = false
		plan.warn(MayBeNew, p, held)
	}
	return plan
}

// beginningAlike returns the prints whose first record is the file's.
func (c *fileCase) beginningAlike() (prints []*Print) {
	for _, p := range c.prints {
		if c.file.headInCommon(p) > 0 {
			prints = append(prints, p)
		}
	}
	return prints
}

// heldBy returns, for each print, how many records at the file's start it
// accounts for: all of its own, all of the file's, or none.
func (c *fileCase) heldBy(prints []*Print) (map[*Print]int64, error) {
	held, shared := map[*Print]int64{}, map[int64]int64{}
	for _, former := range []bool{false, true} {
		if err := c.findWhole(prints, former, held); err != nil {
			return nil, err
		}
	}
	for _, p := range prints {
		if held[p] == c.file.Records-1 && c.endsInFragmentOf(p) {
			held[p] = c.file.Records
		}
		if p.Records <= c.file.Records || p.Sighting {
			continue
		}
		if _, known := shared[p.Series]; !known {
			n, err := c.startInCommon(c.tipOf(p))
			if err != nil {
				return nil, err
			}
			shared[p.Series] = n
		}
		if shared[p.Series] == c.file.Records {
			held[p] = c.file.Records
		}
	}
	return held, nil
}

// endsInFragmentOf reports whether the file ends in a fragment that has since been
// taken back from a load, as a copy from the time of that load does.
func (c *fileCase) endsInFragmentOf(p *Print) bool {
	takenBack := p.OpenLine == 0 && len(p.OpenText) > 0 && !c.isTip(p)
	return takenBack && c.file.OpenLine != 0 && bytes.Equal(c.file.OpenText, p.OpenText)
}

// findWhole notes the prints all of whose records, in any order, are the file's first.
func (c *fileCase) findWhole(prints []*Print, former bool, held map[*Print]int64) error {
	byLength := map[int64][]*Print{}
	for _, p := range prints {
		if p.Former == former && p.Records <= c.file.Records {
			byLength[p.Records] = append(byLength[p.Records], p)
		}
	}
	lengths := slices.Sorted(maps.Keys(byLength))
	if lengths == nil {
		return nil
	}
	var sum uint64
	return each(c.file.Hashes(former), func(position int64, hash uint64) bool {
		sum += hash
		if position+1 == lengths[0] {
			for _, p := range byLength[lengths[0]] {
				if p.RecordSum == sum {
					held[p] = p.Records
				}
			}
			lengths = lengths[1:]
		}
		return len(lengths) > 0
	})
}

// startInCommon counts the records that the file and a series begin with alike.
func (c *fileCase) startInCommon(tip *Print) (n int64, err error) {
	n = int64(c.file.headInCommon(tip))
	if n < Ends || tip.Sparse {
		return n, nil
	}
	var readErr error
	err = c.ledger.Chunks(tip.Series, cell.Span{}, func(chunk Chunk) bool {
		var ours Hashes
		ours, readErr = read(c.file.Hashes(tip.Former), chunk.Position, int64(chunk.Hashes.Len()))
		alike := matching(ours, chunk.Hashes)
		n = chunk.Position + int64(alike)
		return readErr == nil && alike == chunk.Hashes.Len()
	})
	return n, cmp.Or(err, readErr)
}

// sameInAnotherOrder returns a print that has just the file's records though it begins
// otherwise, or the same bytes and values under flags that made no difference.
func (c *fileCase) sameInAnotherOrder() *Print {
	f := c.file
	for _, p := range slices.Backward(c.all) {
		if !p.mayBeOneSource(&f.Print) || p.Records != f.Records {
			continue
		}
		reordered := p.Scope.Set == f.Scope.Set && c.hasSameRecords(p) && f.headInCommon(p) == 0
		if reordered && (f.dated() || f.Staged.HasIDs || p.samePath(&f.Print)) {
			return p
		}
		if p.Scope.Set != f.Scope.Set && p.Bytes == f.Bytes && p.ValueSum == f.ValueSum {
			return p
		}
	}
	return nil
}
