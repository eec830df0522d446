package columns

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// This file tells a header, a preamble and a second table from data, so that no row is lost above a header and none is
// read under the wrong one.

// evidence is what the cells in the fields' columns say about whether a record is data.
type evidence struct {
	// values counts the cells that are surely a value of their field, and misfits those that cannot be one.
	values, misfits int
}

func countEvidence(t *Table, r *record.Record) evidence {
	var e evidence
	for i := range t.req.shape.Fields {
		f := &t.req.shape.Fields[i]
		mayBeBlank := f.Optional || t.req.isAcross(f)
		for _, column := range t.Origins[i].Columns {
			value := cell.Trim(r.Cell(column))
			switch {
			case f.isSurelyValue(value):
				e.values++
			case len(value) == 0 && !mayBeBlank:
				e.misfits++
			case f.Fits != nil && !notation.IsMissing(value):
				e.misfits++
			}
		}
	}
	return e
}

// looksLikeData reports whether nothing sets a record apart from those below it.
func looksLikeData(t *Table, r *record.Record) bool {
	if namesAField(t, r) {
		return false
	}
	own := countEvidence(t, r)
	var below evidence
	if len(t.Sample) > 0 {
		below = countEvidence(t, t.Sample[0])
	}
	return own.values > 0 || own.misfits <= below.misfits
}

// namesAField reports whether some cell of a record is a known header.
func namesAField(t *Table, r *record.Record) bool {
	for _, text := range r.Cells {
		h := parseHeading(string(cell.Trim(text)))
		if slices.ContainsFunc(t.req.shape.Fields, func(f Field) bool { return f.rank(h) > unnamed }) {
			return true
		}
	}
	return false
}

// A preamble often has lines of a label and a value, such as "Orders, 12". A few of those may look like data by chance.
// Wider lines seldom do, so fewer are allowed.
const (
	// maxLabelsLikeData is how many such lines may fit the table's own columns. No wider line may.
	maxLabelsLikeData = 1
	// These are the most lines in a row that may look like a table of their own. Lines do if they all fill the same
	// number of cells, and each but the first has a number.
	maxLabelsLikeTable    = 3
	maxWideLinesLikeTable = 2
)

// checkPreamble refuses a preamble that holds data, or a table of its own.
func checkPreamble(t *Table, preamble []*record.Record) error {
	preamble = slices.DeleteFunc(preamble, isComment)
	likeData := 0
	// start is the first of the lines that stand together like a table, down to the current one.
	start := 0
	for i, r := range preamble {
		isWide := IsWide(r)
		if e := countEvidence(t, r); e.values > 0 && e.misfits == 0 {
			likeData++
			if isWide || likeData > maxLabelsLikeData {
				return severalTables(t, r.Line, "rows of data stand above the header")
			}
		}
		if i == 0 || !continuesTable(preamble[i-1], r) {
			start = i
		}
		allowed := maxLabelsLikeTable
		if isWide {
			allowed = maxWideLinesLikeTable
		}
		if together := i - start + 1; together > allowed {
			return severalTables(t, preamble[start].Line, "another table stands above the one with these columns")
		}
	}
	return nil
}

// continuesTable reports whether a record could be a row of data in the same table as the one above it.
func continuesTable(above, r *record.Record) bool {
	return filled(r) > 1 && filled(r) == filled(above) && slices.ContainsFunc(r.Cells, notation.LooksLikeNumber)
}

// headsAnotherTable reports whether a record below the header is the header of another table. isBad is set if it does
// not parse as a row of this one.
func headsAnotherTable(t *Table, r *record.Record, isAfterGap, isBad bool) bool {
	if t.HeaderRow == nil || !couldBeHeader(t, r) {
		return false
	}
	// The record names the same fields, in other columns. If it names only one, that may be chance.
	if match := matchHeader(r, t.req); match.isComplete() && match.named > 1 {
		return true
	}
	// A line such as "Printed by:, Ada" is no header.
	if slices.ContainsFunc(r.Cells, endsInColon) {
		return false
	}
	hasOtherWidth := filled(r) != countFilled(t.Header)
	switch {
	case isAfterGap && isBad:
		return hasOtherWidth || namesAField(t, r)
	case isAfterGap:
		// The record has no number or date. That sets it apart only if the rows of this table have some.
		return t.hasSureValues
	case isBad:
		// With no gap above it, the record may just be a bad row. So all three signs of a header are needed.
		return IsWide(r) && hasOtherWidth && namesAField(t, r)
	}
	return false
}

// couldBeHeader reports whether a record has several cells, none of which is a figure or a sure value.
func couldBeHeader(t *Table, r *record.Record) bool {
	return filled(r) > 1 && !slices.ContainsFunc(r.Cells, isFigure) && countEvidence(t, r).values == 0
}

// repeatsHeader reports whether a record is the same as the header row, which may be nil.
func repeatsHeader(r, headerRow *record.Record) bool {
	if headerRow == nil {
		return false
	}
	for column, name := range headerRow.Cells {
		name = cell.Trim(name)
		value := cell.Trim(r.Cell(column))
		// This is asked of every record, and the lengths settle nearly all.
		if len(name) != len(value) || !bytes.EqualFold(name, value) {
			return false
		}
	}
	return filled(r) == filled(headerRow)
}

// widthFault says why a record that has more or fewer cells than the header is bad, or returns "".
func widthFault(t *Table, r *record.Record) string {
	width := len(t.Header)
	for column := width; column < len(r.Cells); column++ {
		if value := cell.Trim(r.Cells[column]); len(value) > 0 {
			const format = "%s stands in column %d, past the last of the %d columns"
			return fmt.Sprintf(format, cell.Quote(value), column+1, width)
		}
	}
	// A short record is allowed, since exports drop trailing blank cells. But one cell of several words that fits no
	// field is a line of prose.
	if len(r.Cells) != 1 || width <= 1 || t.View.Named {
		return ""
	}
	hasSeveralWords := bytes.Contains(cell.Trim(r.Cells[0]), []byte(" "))
	if hasSeveralWords && countEvidence(t, r).values == 0 {
		return fmt.Sprintf("%s is one cell, under %d columns", cell.Quote(r.Cells[0]), width)
	}
	return ""
}
