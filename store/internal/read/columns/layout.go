package columns

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// This file tells a header, a preamble and a second table from data, so that
// no row is lost above a header and none is read under the wrong one.

// fitting counts the fields whose cell in r is plainly a value, and plainly not one.
func (t *Table) fitting(r *input.Record) (pass, fail int) {
	for i, f := range t.Fields {
		for _, column := range t.Origins[i].Columns {
			value := cell.Trim(r.Cell(column))
			switch {
			case f.Fits != nil && f.Fits(value), f.Shows != nil && f.Shows(value):
				pass++
			case len(value) == 0 && !f.Optional && f.Name != t.Range, f.Fits != nil && !cell.IsMissing(value):
				fail++
			}
		}
	}
	return pass, fail
}

// looksLikeData reports whether nothing sets a row apart from those below it.
func (t *Table) looksLikeData(r *input.Record) bool {
	pass, fail := t.fitting(r)
	if len(t.Sample) > 0 {
		_, failBelow := t.fitting(t.Sample[0])
		fail -= failBelow
	}
	return (pass > 0 || fail <= 0) && !t.namesAField(r)
}

func (t *Table) namesAField(r *input.Record) bool {
	return slices.ContainsFunc(r.Cells, func(c []byte) bool {
		h := parseHeading(string(cell.Trim(c)))
		return slices.ContainsFunc(t.Fields, func(f Field) bool { return f.rank(h) > 0 })
	})
}

// checkAbove refuses a preamble that holds data or a table of its own.
func (t *Table) checkAbove(above []*input.Record) error {
	above = slices.DeleteFunc(above, isComment)
	// run counts the successive rows that hold a number and are as full as the one above.
	data, run := 0, 0
	for i, r := range above {
		if pass, fail := t.fitting(r); pass > 0 && fail == 0 {
			data++
			if data > 1 || Filled(r) > 2 {
				return t.stacked(r.Line, "rows of data stand above the header")
			}
		}
		if i > 0 && Filled(r) > 1 && Filled(r) == Filled(above[i-1]) && slices.ContainsFunc(r.Cells, cell.LooksLikeNumber) {
			run++
		} else {
			run = 0
		}
		if run > 2 || run > 1 && Filled(r) > 2 {
			return t.stacked(above[i-run].Line, "another table stands above the one with these columns")
		}
	}
	return nil
}

// startsTable reports whether a row that is no repeat of the header heads another table.
func (t *Table) startsTable(r *input.Record, afterGap, isBad bool) bool {
	if t.HeaderRow == nil || Filled(r) < 2 || slices.ContainsFunc(r.Cells, isFigure) {
		return false
	}
	if pass, _ := t.fitting(r); pass > 0 {
		return false
	}
	if found := t.match(r); found.isComplete() && found.named > 1 {
		return true
	}
	if slices.ContainsFunc(r.Cells, endsInColon) {
		return false
	}
	if !afterGap {
		return isBad && Filled(r) > 2 && Filled(r) != countFilled(t.Header) && t.namesAField(r)
	}
	return isBad && (Filled(r) != countFilled(t.Header) || t.namesAField(r)) || !isBad && t.hasPlainValues
}

// IsProse reports whether a row is a line about the report, such as who made it.
func (t *Table) IsProse(r *input.Record) bool {
	pass, _ := t.fitting(r)
	return slices.ContainsFunc(r.Cells, endsInColon) || pass == 0 && Filled(r) == 1
}

// isNote reports whether a row is a comment that could not be data.
func (t *Table) isNote(r *input.Record) bool {
	return len(r.Cells) > 0 && len(r.Cells[0]) > 0 && r.Cells[0][0] == '#' && !t.View.Named && isComment(r) && Filled(r) == 1
}

// isHeader reports whether a row repeats the header.
func (t *Table) isHeader(r *input.Record) bool {
	if t.HeaderRow == nil {
		return false
	}
	for column, name := range t.HeaderRow.Cells {
		if name, value := cell.Trim(name), cell.Trim(r.Cell(column)); len(name) != len(value) || !bytes.EqualFold(name, value) {
			return false
		}
	}
	return Filled(r) == Filled(t.HeaderRow)
}

// misfit says why a row that is not as long as the header is bad, or returns "".
func (t *Table) misfit(r *input.Record) string {
	for column := len(t.Header); column < len(r.Cells); column++ {
		if value := cell.Trim(r.Cells[column]); len(value) > 0 {
			return fmt.Sprintf("%s stands in column %d, past the last of the %d columns", cell.Quote(value), column+1, len(t.Header))
		}
	}
	// A short row is allowed, since exports drop trailing blank cells. But one cell
	// of several words that fits no field is a line of prose.
	if len(r.Cells) == 1 && len(t.Header) > 1 && !t.View.Named && bytes.Contains(cell.Trim(r.Cells[0]), []byte(" ")) {
		if pass, _ := t.fitting(r); pass == 0 {
			return fmt.Sprintf("%s is one cell, under %d columns", cell.Quote(r.Cells[0]), len(t.Header))
		}
	}
	return ""
}

// RepeatsPreamble reports whether a row also stands above the header, as it
// does when exports are joined end to end.
func (t *Table) RepeatsPreamble(r *input.Record) bool { return t.preamble[rowText(r)] }
