package overlap

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// This file recognises an earlier file that now gives other records, because
// a flag has changed, bad rows were mended, or a kiosk was renamed.

// reread returns a load whose text the file holds, and gets other records from.
func (c *fileCase) reread(plan *Plan) (*Print, error) {
	f, latest := c.file, c.latest()
	for _, p := range slices.Backward(c.all) {
		if p.Sighting || p.Scope.Set != f.Scope.Set || p.Scope.Where != f.Scope.Where || p.namedApart(&f.Print) {
			continue
		}
		if plan.Held >= p.Records || plan.accountsFor(p) || c.hasSameRecords(p) {
			continue
		}
		n := min(p.Head.Len(), f.Head.Len())
		sameText := p.Bytes == f.Bytes || matching(f.HeadText, p.HeadText) >= n && f.headInCommon(p) < n
		if sameText && p.Scope.Sheet == f.Scope.Sheet {
			return p, nil
		}
		if p != latest {
			continue
		}
		if moved, err := c.rereadsFurtherDown(p); moved || err != nil {
			return p, err
		}
	}
	return nil, nil
}

// rereadsFurtherDown reports whether one of a load's first lines is anywhere in the file, as another record.
func (c *fileCase) rereadsFurtherDown(p *Print) (reread bool, err error) {
	hashOfText := map[uint64]uint64{}
	for i := range min(p.Head.Len(), p.HeadText.Len()) {
		hashOfText[p.HeadText.At(i)] = p.Head.At(i)
	}
	var readErr error
	err = each(c.file.Staged.Written(), func(position int64, text uint64) bool {
		if then, ok := hashOfText[text]; ok {
			var now Hashes
			now, readErr = read(c.file.Hashes(p.Former), position, 1)
			reread = readErr == nil && now.At(0) != then
			delete(hashOfText, text)
		}
		return !reread && readErr == nil
	})
	return reread, cmp.Or(err, readErr)
}

// mended returns a load with bad rows whose good ones are all in the file, in order.
func (c *fileCase) mended(plan *Plan) (*Print, error) {
	f, latest := c.file, c.latest()
	for _, p := range slices.Backward(c.prints) {
		fits := plan.Held < p.Records && p.Records <= f.Records
		if p.BadRows == 0 || !fits || !c.isTip(p) || p.Sparse || p.namedApart(&f.Print) {
			continue
		}
		found, err := c.foundInOrder(p)
		// Under another path it takes more than one or two equal rows.
		convincing := p == latest || found >= shortRun || f.Records == p.Records+p.BadRows
		if err != nil || found == p.Records && convincing {
			return p, err
		}
	}
	return nil, nil
}

// foundInOrder counts how many of a series' records the file has in the same order, from the first on.
func (c *fileCase) foundInOrder(p *Print) (found int64, err error) {
	var ours Hashes
	var position int64
	var readErr error
	err = c.ledger.Chunks(p.Series, cell.Span{}, func(chunk Chunk) bool {
		for i := 0; i < chunk.Hashes.Len(); ours = ours[8:] {
			if len(ours) == 0 {
				ours, readErr = read(c.file.Hashes(p.Former), position, 4096)
				if readErr != nil || len(ours) == 0 {
					return false
				}
				position += int64(ours.Len())
			}
			if ours.At(0) == chunk.Hashes.At(i) {
				i, found = i+1, found+1
			}
		}
		return true
	})
	return found, cmp.Or(err, readErr)
}

// renamed returns the last load of the file's path if it has none of the file's
// kiosks or runners, but most of its days, times and numbers.
func (c *fileCase) renamed() (*Print, error) {
	var last *Print
	for _, p := range c.all {
		if !p.Sighting && p.samePath(&c.file.Print) && p.Scope == c.file.Scope {
			last = p
		}
	}
	if last == nil || last.mayShareWho(&c.file.Print) || !last.Span.Meets(c.file.Span) {
		return nil, nil
	}
	counts, err := c.dayCounts(0)
	if err != nil {
		return nil, err
	}
	both, err := c.compareWith(&family{loads: []*Print{last}}, 0, counts)
	if err != nil {
		return nil, err
	}
	// Every kiosk's summary has the same round times.
	byMoment := func(r stage.Record) key {
		return only(r.Second != 0 && (r.ID != 0 || r.Second%(5*60) != 0), key{uint64(r.Day), r.Mark})
	}
	if n := both.shared(byMoment); n < shortRun || 3*n < 2*both.more() {
		return nil, nil
	}
	return last, nil
}
