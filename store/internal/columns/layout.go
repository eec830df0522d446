package columns

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// This file tells a header, a preamble and a second table from data, so that
// no row is lost above a header and none is read under the wrong one.

func rowText(r *input.Record) string {
	return string(bytes.TrimRight(bytes.Join(r.Cells, []byte{0}), "\x00"))
}

// isFigure reports whether a cell is a number or a date.
func isFigure(b []byte) bool {
	return cell.LooksLikeNumber(cell.Trim(b)) || cell.LooksLikeDate(cell.Trim(b))
}

// fitting counts the fields whose cell in r is plainly a value, and plainly not one.
func (t *Table) fitting(r *input.Record) (pass, fail int) {
	for i, f := range t.matcher.Fields {
		for _, column := range t.Sources[i].Columns {
			value := cell.Trim(r.Cell(column))
			switch {
			case f.Fits != nil && f.Fits(value), f.Shows != nil && f.Shows(value):
				pass++
			case len(value) == 0 && !f.Optional, f.Fits != nil && !cell.IsMissing(value):
				fail++
			}
		}
	}
	return pass, fail
}

// looksLikeData reports whether nothing sets a row apart from those below it.
func (t *Table) looksLikeData(r *input.Record, below []*input.Record) bool {
	pass, fail := t.fitting(r)
	if len(below) > 0 {
		_, failBelow := t.fitting(below[0])
		fail -= failBelow
	}
	return (pass > 0 || fail <= 0) && !t.namesAField(r)
}

func (t *Table) namesAField(r *input.Record) bool {
	return slices.ContainsFunc(r.Cells, func(c []byte) bool {
		h := parseHeading(string(c))
		return slices.ContainsFunc(t.matcher.vocabularies, func(v vocabulary) bool { return v.rank(h) > 0 })
	})
}

// checkAbove refuses a preamble that holds data or a table of its own.
func (t *Table) checkAbove(above []*input.Record) error {
	above = slices.DeleteFunc(above, isComment)
	data, run := 0, 0
	for i, r := range above {
		if pass, fail := t.fitting(r); pass > 0 && fail == 0 {
			data++
			if data > 1 || filled(r) > 2 {
				return t.matcher.stacked(r.Line, "rows of data stand above the header")
			}
		}
		if i > 0 && filled(r) > 1 && filled(r) == filled(above[i-1]) && slices.ContainsFunc(r.Cells, cell.LooksLikeNumber) {
			run++
		} else {
			run = 0
		}
		if run > 2 || run > 1 && filled(r) > 2 {
			return t.matcher.stacked(above[i-run].Line, "another table stands above the one with these columns")
		}
	}
	return nil
}

// startsTable reports whether a row that is no repeat of the header heads another table.
func (t *Table) startsTable(r *input.Record, afterGap, isBad bool) bool {
	if t.HeaderRow == nil || filled(r) < 2 || slices.ContainsFunc(r.Cells, isFigure) {
		return false
	}
	if pass, _ := t.fitting(r); pass > 0 {
		return false
	}
	if found := t.matcher.match(r); found.missing == 0 && found.named > 1 {
		return true
	}
	if !afterGap || slices.ContainsFunc(r.Cells, isLabel) {
		return false
	}
	return isBad && (filled(r) != countFilled(t.Header) || t.namesAField(r)) || !isBad && t.isPlain
}

func isLabel(b []byte) bool { return bytes.HasSuffix(cell.Trim(b), []byte(":")) }

// IsProse reports whether a row is a line about the report, such as who made it.
func (t *Table) IsProse(r *input.Record) bool {
	pass, _ := t.fitting(r)
	return slices.ContainsFunc(r.Cells, isLabel) || pass == 0 && filled(r) == 1
}
