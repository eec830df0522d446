package subtotals

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

// mostUngroupedRows is how many rows in succession may be in no group before the search for headings ends.
// A report that has groups has them throughout, and the search would slow down a plain log.
const mostUngroupedRows = 1000

// headingFinder finds the subtotals that have no label. Each heads its group, and leaves blank a column that the
// group's rows fill with its name:
//
//	Group  Item  Qty
//	       Ices    7
//	Ices   Mint    3
//	Ices   Lime    4
type headingFinder struct {
	peeker *peek.Peeker
	// width is the number of the table's columns.
	width int

	// above is the latest record, and blanks are the columns in which the next could name it as its group.
	above  group
	blanks []int
	// open holds the groups that the latest record is in, the outermost first.
	open []group
	// ungrouped counts the records since the last that was in a group.
	ungrouped int

	// found holds the lines of the headings that add up, and failed counts the others.
	found  map[int]bool
	failed int
}

// group is a record that may be a heading, with the sums of the rows below it.
type group struct {
	line int
	// name is the heading's, which its rows repeat in column.
	name       []byte
	column     int
	own, below amounts
}

// amounts are in thousandths. The two differ for a refund, and for a record that is left out.
type amounts struct{ written, stored int64 }

func (h *headingFinder) see(r *record.Record, own amounts) {
	if h.ungrouped > mostUngroupedRows {
		return
	}
	h.openGroupOf(r)
	h.closeGroupsWithout(r)
	h.addToOpenGroups(own)
	if len(h.open) > 0 {
		h.ungrouped = 0
	} else {
		h.ungrouped++
	}
	h.remember(r, own)
}

// openGroupOf takes the record above for a heading, if this one names it as its group.
func (h *headingFinder) openGroupOf(r *record.Record) {
	i := slices.IndexFunc(h.blanks, func(column int) bool { return holdsName(r, column, h.above.name) })
	if i < 0 {
		return
	}
	// The outer groups have counted the heading as one of their rows.
	h.addToOpenGroups(amounts{written: -h.above.own.written, stored: -h.above.own.stored})
	h.above.column = h.blanks[i]
	h.open = append(h.open, h.above)
}

// closeGroupsWithout closes groups, from the innermost, until it meets one that a record is in.
func (h *headingFinder) closeGroupsWithout(r *record.Record) {
	for len(h.open) > 0 {
		innermost := &h.open[len(h.open)-1]
		if holdsName(r, innermost.column, innermost.name) {
			return
		}
		h.closeInnermost()
	}
}

func holdsName(r *record.Record, column int, name []byte) bool {
	return bytes.EqualFold(cell.Trim(r.Cell(column)), name)
}

// remember keeps a record, in case the next shows it to be a heading.
func (h *headingFinder) remember(r *record.Record, own amounts) {
	name := h.peeker.Name(r)
	h.above = group{line: r.Line, name: bytes.Clone(name), own: own}
	h.blanks = h.blanks[:0]
	if len(name) == 0 {
		return
	}
	for column := range h.width {
		if isBlank(cell.Trim(r.Cell(column))) {
			h.blanks = append(h.blanks, column)
		}
	}
	if len(h.blanks) > 0 && h.peeker.HasIdentifiers(r) {
		h.blanks = h.blanks[:0]
	}
}

func (h *headingFinder) addToOpenGroups(a amounts) {
	for i := range h.open {
		h.open[i].below.written += a.written
		h.open[i].below.stored += a.stored
	}
}

func (h *headingFinder) closeInnermost() {
	g := h.open[len(h.open)-1]
	h.open = h.open[:len(h.open)-1]
	if g.own.written == g.below.written || g.own.written == g.below.stored {
		h.found[g.line] = true
		return
	}
	h.failed++
	// It was a row of the outer groups after all.
	h.addToOpenGroups(g.own)
}

// finish returns the lines of the headings. Unless most add up, those that do so do by chance, and it returns none.
func (h *headingFinder) finish() map[int]bool {
	for len(h.open) > 0 {
		h.closeInnermost()
	}
	if len(h.found) <= h.failed {
		return nil
	}
	return h.found
}
