package columns

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/tally/tally/store/problem"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// filler carries out --fill.
type filler struct {
	columns []filledColumn
	record  input.Record
	// lastFirst is the first cell of the row above, which in a list of orders is the order's number.
	lastFirst []byte
}

type filledColumn struct {
	index int
	above []byte
	kind  input.Kind
	// continues is set once a later line of an order has had a blank here, and restated once one has had a value.
	continues, restated bool
	// crossing is the first blank on an order's first line, and what it was given.
	crossing cell.Example
}

func newFiller(indexes []int) filler {
	var f filler
	for _, index := range indexes {
		f.columns = append(f.columns, filledColumn{index: index})
	}
	return f
}

// fill returns a record with its blanks filled, or nil for one that only names the group below it.
func (f *filler) fill(r *input.Record) *input.Record {
	out := &f.record
	cells, kinds := append(out.Cells[:0], r.Cells...), append(out.Kinds[:0], r.Kinds...)
	*out = *r
	out.Cells, out.Kinds = cells, kinds
	given := 0
	sameOrder := bytes.Equal(r.Cell(0), f.lastFirst)
	f.lastFirst = append(f.lastFirst[:0], r.Cell(0)...)
	for i := range f.columns {
		c := &f.columns[i]
		if value := cell.Trim(r.Cell(c.index)); len(value) > 0 {
			c.above = append(c.above[:0], value...)
			c.kind = r.Kind(c.index)
			c.restated = c.restated || sameOrder
			given++
			continue
		}
		// A last line that ends before the column may have been cut off, and must still look so.
		if len(c.above) == 0 || r.Open && c.index >= len(r.Cells) {
			continue
		}
		c.continues = c.continues || sameOrder
		if !sameOrder && len(r.Cell(0)) > 0 {
			c.crossing.KeepFirst(r.Line, c.above)
		}
		out.Set(c.index, c.above, c.kind)
	}
	if given == Filled(r) && !r.Open {
		return nil
	}
	return out
}

// FillNotes warns of a value that --fill seems to have carried from one order into the next.
func (t *Rows) FillNotes() (notes []input.Error) {
	if slices.Contains(t.fills, 0) {
		return nil
	}
	for _, c := range t.filler.columns {
		if c.continues && !c.restated && c.crossing.Found() {
			notes = append(notes, input.Error{
				Line:     c.crossing.Line,
				Flag:     problem.Flag{Name: "fill"},
				Cause:    fmt.Sprintf("took %q from the row above, although %s changes here", c.crossing.Text, t.Label(0)),
				Remedies: []problem.Remedy{problem.WithFlag("if this order has none, write one on its first line, or leave it out with", "where", t.FlagName(0)+"!=VALUE")},
			})
		}
	}
	return notes
}
