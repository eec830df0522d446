package columns

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// likelyOrderColumn is where a list of orders has each order's number, unless --order says. An order may have several
// lines.
const likelyOrderColumn = 0

// filler carries out --fill: a blank in certain columns repeats the value above it.
type filler struct {
	columns []filledColumn
	// record is the buffer for what fill returns.
	record record.Record
	// orderColumn has each order's number. If staysInOrder is set, no value passes from one order to the next.
	orderColumn  int
	staysInOrder bool
	// lastOrder is the number of the previous record's order.
	lastOrder []byte
}

type filledColumn struct {
	index int
	// above is the latest value in the column, and kind its kind.
	above []byte
	kind  record.Kind
	// isOfEarlierOrder is set if that value must not be used, since another order has started.
	isOfEarlierOrder bool

	// blankOnLaterLine is set once a line of an order other than its first has had a blank here, and valueOnLaterLine
	// once such a line has had a value.
	blankOnLaterLine, valueOnLaterLine bool
	// carriedOver is the first value that was given to a blank on an order's first line.
	carriedOver notation.Example
}

// newFiller returns a filler of some columns. orderColumn is the one that --order names, or -1.
func newFiller(indexes []int, orderColumn int) *filler {
	f := &filler{orderColumn: orderColumn, staysInOrder: orderColumn >= 0}
	if !f.staysInOrder {
		f.orderColumn = likelyOrderColumn
	}
	for _, index := range indexes {
		f.columns = append(f.columns, filledColumn{index: index})
	}
	return f
}

// fill returns a copy of a record with its blanks filled, which is valid until the next call. It returns nil for a
// record that has values only in the filled columns, since that just names the group below it.
func (f *filler) fill(r *record.Record) *record.Record {
	out := f.copyOf(r)
	hasOrder := len(r.Cell(f.orderColumn)) > 0
	isLaterLine := f.followOrder(r)
	given := 0
	for i := range f.columns {
		c := &f.columns[i]
		if value := cell.Trim(r.Cell(c.index)); len(value) > 0 {
			c.above = append(c.above[:0], value...)
			c.kind = r.Kind(c.index)
			c.isOfEarlierOrder = false
			c.valueOnLaterLine = c.valueOnLaterLine || isLaterLine
			given++
			continue
		}
		// A last line that ends before the column may have been cut off, and must still look so.
		mayBeCutOff := r.Unended && c.index >= len(r.Cells)
		if len(c.above) == 0 || c.isOfEarlierOrder || mayBeCutOff {
			continue
		}
		if isLaterLine {
			c.blankOnLaterLine = true
		} else if hasOrder {
			c.carriedOver.KeepFirst(r.Line, c.above)
		}
		out.Set(c.index, c.above, c.kind)
	}
	if given == filled(r) && !r.Unended {
		return nil
	}
	return out
}

// followOrder notes a record's order, and reports whether that is the previous record's.
func (f *filler) followOrder(r *record.Record) (isLaterLine bool) {
	order := r.Cell(f.orderColumn)
	// An order's number may itself stand only on its first line.
	lacksOwnNumber := f.staysInOrder && len(cell.Trim(order)) == 0
	if lacksOwnNumber || bytes.Equal(order, f.lastOrder) {
		return true
	}
	f.lastOrder = append(f.lastOrder[:0], order...)
	for i := range f.columns {
		f.columns[i].isOfEarlierOrder = f.staysInOrder
	}
	return false
}

// withheld is Rows.Withheld.
func (f *filler) withheld(column int) []byte {
	for _, c := range f.columns {
		if c.index == column && c.isOfEarlierOrder {
			return c.above
		}
	}
	return nil
}

// copyOf copies a record into the filler's buffer, where its cells can be replaced.
func (f *filler) copyOf(r *record.Record) *record.Record {
	cells := append(f.record.Cells[:0], r.Cells...)
	kinds := append(f.record.Kinds[:0], r.Kinds...)
	f.record = *r
	f.record.Cells = cells
	f.record.Kinds = kinds
	return &f.record
}

// warnings looks at the columns that have a value only on an order's first line. It warns if some order had none there.
// That order was given the value of the one before, which is probably wrong.
func (f *filler) warnings(header Header) []problem.Problem {
	// If the order's own column is filled, nothing shows where an order starts.
	if slices.ContainsFunc(f.columns, func(c filledColumn) bool { return c.index == f.orderColumn }) {
		return nil
	}
	var warnings []problem.Problem
	for _, c := range f.columns {
		isOnFirstLinesOnly := c.blankOnLaterLine && !c.valueOnLaterLine
		if isOnFirstLinesOnly && c.carriedOver.Found() {
			warnings = append(warnings, carriedIntoNextOrder(header, c.carriedOver))
		}
	}
	return warnings
}

func carriedIntoNextOrder(header Header, value notation.Example) problem.Problem {
	const format = "took %q from the row above, although %s changes here"
	cause := fmt.Sprintf(format, value.Text, header.Label(likelyOrderColumn))
	remedy := problem.WithFlag(
		"if this order has none, write one on its first line, or leave it out with",
		"where", header.FlagName(likelyOrderColumn)+"!=VALUE",
	)
	return problem.Problem{
		Line:     value.Line,
		Flag:     problem.Flag{Name: "fill"},
		Cause:    cause,
		Remedies: []problem.Remedy{remedy},
	}
}
