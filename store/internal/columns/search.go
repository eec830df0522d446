package columns

import (
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/input"
)

const (
	// searchDepth is how far down the header is looked for.
	searchDepth = 10_000
	// A row like "Page, All" in a preamble can pass for a header, so a better
	// one may follow within this many rows.
	secondLook = 10
)

// search returns the first row that names every needed field or, failing that,
// the row that comes nearest.
func (m *matcher) search(view input.View) (candidate, error) {
	c := candidate{view: view}
	reader, err := view.Open()
	if err != nil {
		return c, err
	}
	if view.Named {
		return m.searchNamed(view, reader)
	}
	rows, width, afterGap := 0, 0, true
	for left := searchDepth; left > 0; left-- {
		r, err := reader.Next()
		// A fault below a candidate is reported when the rows are read.
		if errors.Is(err, io.EOF) || c.match != nil && input.IsFault(err) && (c.complete() || view.Sheet == "") {
			break
		}
		if err != nil {
			return c, err
		}
		if isBlank(r) || isComment(r) && filled(r) == 1 {
			afterGap = true
			continue
		}
		rows++
		if rows == 1 {
			width = len(r.Cells)
		}
		c.ragged = c.ragged || len(r.Cells) != width || width == 1
		found := m.match(r)
		// In a header of two rows, a name may stand in both.
		if lower := r.FilledDown(); lower != nil && found.missing > 0 && !c.complete() {
			found = m.match(lower)
		}
		// Where no name need be found, only the first row can be the header, unless it is a lone title.
		if m.NoHeader || !m.needsNames() && (filled(r) > 1 || found.named > 0) && found.missing == 0 {
			c.match = found
			break
		}
		// Below the first row, a row of one cell is no header if it matches only a
		// Weak name, since it may be a title. In a bare list it is an entry, unless
		// only a title and a gap stand above it.
		if filled(r) == 1 && rows > 1 && (slices.Contains(found.isWeak, true) || m.Bare && (!afterGap || rows > 2)) {
			found.missing, found.named = len(m.required()), 0
		}
		afterGap = false
		if c.match == nil || m.beats(found, c.match) {
			c.match = found
			if c.complete() && m.needsNames() {
				left = secondLook
			}
		}
	}
	c.ragged = c.ragged || rows < 2
	return c, nil
}

// searchNamed takes the names that a format gives its columns.
func (m *matcher) searchNamed(view input.View, reader input.Reader) (candidate, error) {
	r, err := reader.Next()
	if err != nil {
		return candidate{}, err
	}
	c := candidate{view: view, match: m.matchParts(r, view.Parts)}
	c.header = headerOf(r)
	if len(r.Cells) == 0 {
		return c, firstFault(reader)
	}
	return c, nil
}

// firstFault explains a file that names no columns, unless it is just empty.
func firstFault(reader input.Reader) error {
	r, err := reader.Next()
	if err == nil && r.Fault != "" && !r.Open {
		return &input.Error{Line: r.Line, Cause: r.Fault}
	} else if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// beats reports whether a is the better header. Of two that both lack a field, one of several cells beats a lone title.
func (m *matcher) beats(a, b *match) bool {
	switch {
	case (a.missing == 0) != (b.missing == 0):
		return a.missing == 0
	case a.missing == 0 && m.isCore(a) != m.isCore(b):
		return m.isCore(a)
	case a.named != b.named:
		return a.named > b.named
	}
	return a.missing > 0 && countFilled(b.header) == 1 && countFilled(a.header) > 1
}
