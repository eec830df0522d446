package till

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// headings finds the totals that have no label: each holds its group's sum, and
// leaves blank a column that the group's rows fill with its name.
type headings struct {
	// above is the latest row, and blanks are its empty columns.
	above  group
	blanks []int
	// open holds the groups that the latest row is in, the outermost first.
	open []group
	// found holds the lines of the headings that add up, and failed counts the others.
	found  map[int]bool
	failed int
	// loose counts the rows since the last that was in a group.
	loose int
}

// group is a row that may be a heading, with the sums of the rows below it.
type group struct {
	line, column int
	name         []byte
	own, below   amounts
}

type amounts struct{ written, stored int64 }

func (t *Totals) seeHeading(r *input.Record, written, stored int64) {
	// A report that has groups has them throughout.
	const patience = 1000
	h := &t.headings
	if h.loose > patience || t.known.headings != nil || t.labelColumns == nil {
		return
	}
	holds := func(column int, name []byte) bool { return bytes.EqualFold(cell.Trim(r.Cell(column)), name) }
	if i := slices.IndexFunc(h.blanks, func(column int) bool { return holds(column, h.above.name) }); i >= 0 {
		h.add(-h.above.own.written, -h.above.own.stored)
		h.above.column = h.blanks[i]
		h.open = append(h.open, h.above)
	}
	for len(h.open) > 0 && !holds(h.open[len(h.open)-1].column, h.open[len(h.open)-1].name) {
		h.close()
	}
	h.add(written, stored)
	if h.loose++; len(h.open) > 0 {
		h.loose = 0
	}
	h.blanks = h.blanks[:0]
	for column := range t.Header {
		if len(t.name(r)) > 0 && isBlank(cell.Trim(r.Cell(column))) {
			h.blanks = append(h.blanks, column)
		}
	}
	if len(h.blanks) > 0 && t.isMarked(r) {
		h.blanks = nil
	}
	h.above = group{line: r.Line, name: bytes.Clone(t.name(r)), own: amounts{written, stored}}
}

func (h *headings) add(written, stored int64) {
	for i := range h.open {
		h.open[i].below.written += written
		h.open[i].below.stored += stored
	}
}

// close ends the innermost group.
func (h *headings) close() {
	g := h.open[len(h.open)-1]
	h.open = h.open[:len(h.open)-1]
	if g.own.written != g.below.written && g.own.written != g.below.stored {
		h.failed++
		h.add(g.own.written, g.own.stored)
		return
	}
	if h.found == nil {
		h.found = map[int]bool{}
	}
	h.found[g.line] = true
}

// finish returns the lines of the headings, which is not nil. Unless most add up, those that do so do by chance.
func (h *headings) finish() map[int]bool {
	for len(h.open) > 0 {
		h.close()
	}
	if len(h.found) <= h.failed {
		return map[int]bool{}
	}
	return h.found
}
