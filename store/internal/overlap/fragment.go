package overlap

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/stage"
)

// This file recognises an earlier file whose last line has since been written to its end.

// withFragment returns the load whose last record was only the start of one of the file's, or nil.
func (c *fileCase) withFragment(mode Mode) (*Print, error) {
	f := c.file
	for _, p := range slices.Backward(c.prints) {
		if p.OpenLine == 0 || !c.isTip(p) || !p.mayBeOneSource(&f.Print) {
			continue
		}
		// Under another path, one or two equal rows with no date are not enough to take a row back.
		if !p.sameOrigin(&f.Print) && !f.dated() && p.Records <= shortRun {
			continue
		}
		place, found, err := c.placeOfLast(p, mode)
		if err != nil {
			return nil, err
		}
		if !found {
			continue
		}
		if text, err := f.Content.TextAt(place); err != nil || Completes(text, p.OpenText) {
			return p, err
		}
	}
	return nil, nil
}

// placeOfLast returns where the file should have a load's last record, if it has another there.
func (c *fileCase) placeOfLast(p *Print, mode Mode) (_ stage.Place, found bool, err error) {
	shared, err := c.startInCommon(p)
	if err != nil {
		return stage.Place{}, false, err
	}
	if shared == p.Records-1 && (shared > 0 || p == c.latest()) {
		return stage.Place{Line: p.OpenLine}, true, nil
	}
	if mode != Merge || shared == p.Records || p.Records < 2 {
		return stage.Place{}, false, nil
	}
	position, err := c.positionInWindow(p)
	if position < 0 || err != nil {
		return stage.Place{}, false, err
	}
	written, err := read(c.file.Staged.Written(), position, 1)
	if err != nil {
		return stage.Place{}, false, err
	}
	return stage.Place{Written: written.At(0)}, true, nil
}

// positionInWindow is placeOfLast for a window that has moved on, where the record follows the
// same two as before. It returns -1 if there is no such place, or the record is there unchanged.
func (c *fileCase) positionInWindow(p *Print) (int64, error) {
	n, kin := p.Tail.Len(), p.sameOrigin(&c.file.Print)
	var oneBack, twoBack uint64
	found, unchanged := int64(-1), false
	err := each(c.file.Hashes(p.Former), func(position int64, hash uint64) bool {
		followsOne := position > 0 && oneBack == p.Tail.At(n-2)
		followsTwo := followsOne && n > 2 && twoBack == p.Tail.At(n-3)
		// One is enough for a file of the same path or name, if either side has no more.
		if followsTwo || followsOne && kin && (position == 1 || n == 2) {
			found, unchanged = position, hash == p.Tail.At(n-1)
		}
		oneBack, twoBack = hash, oneBack
		return !unchanged
	})
	if unchanged {
		return -1, err
	}
	return found, err
}

// Completes reports whether text is a fragment with more after it.
func Completes(text, fragment []byte) bool {
	// A character that was cut in two is decoded as U+FFFD.
	whole := bytes.TrimRight(fragment, "\ufffd")
	return bytes.HasPrefix(text, whole) && !bytes.Equal(text, fragment)
}
