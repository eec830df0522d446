package read

import (
	"bytes"
	"errors"
	"slices"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/record"
)

// isRestOfLine reports whether a record that could not be split may be the end of a line. An access log that was
// truncated in mid-line starts with one.
func isRestOfLine(r *record.Record) bool {
	return r.Line == 1 && r.Raw != nil && !bytes.HasPrefix(r.Raw, []byte("{"))
}

// lastLineCheck judges whether a last record with no line end is whole, in a file that may still be being written.
type lastLineCheck struct {
	table   *columns.Table
	mayGrow bool
	// fewestCells is the length of the shortest good record, or of the header.
	fewestCells          int
	sawDated, sawUndated bool
}

func newLastLineCheck(table *columns.Table, mayGrow bool) lastLineCheck {
	return lastLineCheck{table: table, mayGrow: mayGrow, fewestCells: len(table.Header)}
}

// seeGood notes a record that was added.
func (c *lastLineCheck) seeGood(r *record.Record, hasDate bool) {
	c.fewestCells = min(c.fewestCells, len(r.Cells))
	if hasDate {
		c.sawDated = true
	} else {
		c.sawUndated = true
	}
}

// isGoodOneCut reports whether a record that parses is cut off all the same. It is if it has fewer cells than every
// record before it, or if it ends where they all have a date.
func (c *lastLineCheck) isGoodOneCut(r *record.Record, hasDate bool) bool {
	if !r.Unended || !c.mayGrow {
		return false
	}
	if len(r.Cells) < c.fewestCells {
		return true
	}
	othersHaveDates := c.sawDated && !c.sawUndated
	return othersHaveDates && !hasDate && endsIn(r, c.table.Origin("date"))
}

// isBadOneCut reports whether a record that did not parse, for some cause, may be only the start of a good one.
func (c *lastLineCheck) isBadOneCut(r *record.Record, cause error) bool {
	if !r.Unended || !c.mayGrow || len(r.Cells) > len(c.table.Header) {
		return false
	}
	if r.Fault != "" || len(r.Cells) < c.fewestCells {
		return true
	}
	bad, isOfField := errors.AsType[*parse.FieldError](cause)
	return isOfField && endsIn(r, &c.table.Origins[bad.Index])
}

// endsIn reports whether a field's value is the last cell of a record.
func endsIn(r *record.Record, origin *columns.Origin) bool {
	return slices.Contains(origin.Columns, len(r.Cells)-1)
}
