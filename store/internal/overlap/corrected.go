package overlap

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// This file recognises an earlier file that now gives other records: because a
// line was cut off, a flag has changed, bad rows were mended, or a kiosk was renamed.

// cutOff returns the load whose last record was only the start of one of the file's.
func (c *fileCase) cutOff(mode Mode) (*Print, error) {
	for _, p := range slices.Backward(c.prints) {
		own := p.sameOrigin(&c.file.Print)
		// Under another path, one or two equal rows with no date are not enough to take a row back.
		if p.OpenLine == 0 || !c.isTip(p) || !p.Scope.sameFilter(c.file.Scope) || p.namedApart(&c.file.Print) || !own && !c.file.dated() && p.Records <= shortRun {
			continue
		}
		place, found, err := c.placeOfLast(p, own, mode)
		if err != nil {
			return nil, err
		}
		if !found {
			continue
		}
		if text, err := c.file.Source.TextAt(place); err != nil || Extends(text, p.OpenText) {
			return p, err
		}
	}
	return nil, nil
}

// placeOfLast returns where the file has the record that was a load's last, if it has another there.
func (c *fileCase) placeOfLast(p *Print, own bool, mode Mode) (_ stage.Place, found bool, err error) {
	shared, err := c.shared(p)
	if err != nil {
		return stage.Place{}, false, err
	}
	if shared == p.Records-1 && (shared > 0 || p == c.latest()) {
		return stage.Place{Line: p.OpenLine}, true, nil
	}
	if mode != Merge || shared == p.Records || p.Records < 2 {
		return stage.Place{}, false, nil
	}
	// In a window that has moved on, it follows the same records as before.
	n, hashes := p.Tail.Len(), c.file.Hashes(p.Former)
	var before [2]uint64
	at, whole := int64(-1), false
	err = each(hashes, func(position int64, hash uint64) bool {
		follows := position > 0 && before[1] == p.Tail.At(n-2) && (own && (position == 1 || n == 2) || n > 2 && before[0] == p.Tail.At(n-3))
		if follows {
			at, whole = position, hash == p.Tail.At(n-1)
		}
		before = [2]uint64{before[1], hash}
		return !whole
	})
	if at < 0 || whole || err != nil {
		return stage.Place{}, false, err
	}
	written, err := read(c.file.Staged.Written(), at, 1)
	if err != nil {
		return stage.Place{}, false, err
	}
	return stage.Place{Written: written.At(0)}, true, nil
}

// Extends reports whether text is a fragment with more after it.
func Extends(text, fragment []byte) bool {
	// A character that was cut in two is decoded as U+FFFD.
	whole := bytes.TrimRight(fragment, "\ufffd")
	return bytes.HasPrefix(text, whole) && !bytes.Equal(text, fragment)
}

// reread returns a load whose text the file holds, and gets other records from.
func (c *fileCase) reread(plan *Plan) (*Print, error) {
	f, latest := c.file, c.latest()
	for _, p := range slices.Backward(c.all) {
		accounted := plan.Held >= p.Records || plan.accountsFor(p)
		if accounted || p.Sighting || p.Scope.Set != f.Scope.Set || p.Scope.Where != f.Scope.Where || p.namedApart(&f.Print) || c.hasSameRecords(p) {
			continue
		}
		n := min(p.Head.Len(), f.Head.Len())
		sameText := p.Bytes == f.Bytes || matching(f.HeadText, p.HeadText) >= n && matching(f.As(p.Former).Head, p.Head) < n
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
	records := map[uint64]uint64{}
	for i := range min(p.Head.Len(), p.HeadText.Len()) {
		records[p.HeadText.At(i)] = p.Head.At(i)
	}
	var readErr error
	err = each(c.file.Staged.Written(), func(position int64, text uint64) bool {
		if record, ok := records[text]; ok {
			var now Hashes
			now, readErr = read(c.file.Hashes(p.Former), position, 1)
			reread = readErr == nil && now.At(0) != record
			delete(records, text)
		}
		return !reread && readErr == nil
	})
	return reread, cmp.Or(err, readErr)
}

// mended returns a load with bad rows whose good ones are all in the file, in order.
func (c *fileCase) mended(plan *Plan) (*Print, error) {
	f, latest := c.file, c.latest()
	for _, p := range slices.Backward(c.prints) {
		if p.BadRows == 0 || !c.isTip(p) || p.Sparse || p.Records > f.Records || p.Records <= plan.Held || p.namedApart(&f.Print) {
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
	ours, theirs, err := c.sample(&family{loads: []*Print{last}}, 0, counts)
	// Every kiosk's summary has the same round times.
	byMoment := func(r stage.Record) key {
		return only(r.Second != 0 && (r.ID != 0 || r.Second%(5*60) != 0), key{uint64(r.Day), r.Mark})
	}
	both := compare(ours, theirs, false, false)
	if n := both.shared(byMoment); n < shortRun || 3*n < 2*max(len(both.ours), len(both.theirs)) {
		return nil, err
	}
	return last, err
}
