package columns

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// This file judges cells and records by themselves, whatever table they are in.

// isFigure reports whether a cell is a number or a date.
func isFigure(b []byte) bool {
	if !bytes.ContainsAny(b, "0123456789") {
		return false
	}
	b = cell.Trim(b)
	return notation.LooksLikeNumber(b) || notation.LooksLikeDate(b)
}

func isGarbled(b []byte) bool { return !utf8.Valid(b) }

// endsInColon reports whether a cell is like "Printed by:".
func endsInColon(b []byte) bool { return bytes.HasSuffix(cell.Trim(b), []byte(":")) }

// cellSeparator stands between the cells in a rowText. No cell that is text holds it.
const cellSeparator = "\x00"

// rowText returns a record as one string, by which to compare it with others. Empty cells at its end are left out.
func rowText(r *record.Record) string {
	return string(bytes.TrimRight(bytes.Join(r.Cells, []byte(cellSeparator)), cellSeparator))
}

// filled counts the cells of a record that are not blank.
func filled(r *record.Record) int { return countFilled(r.Cells) }

// labelAndValue is how many cells a line such as "Orders, 12" fills. Exports often have such lines above their table.
const labelAndValue = 2

// IsWide reports whether a record fills more cells than a label and its value do.
func IsWide(r *record.Record) bool { return filled(r) > labelAndValue }

func countFilled[T string | []byte](cells []T) int {
	count := 0
	for _, text := range cells {
		if len(cell.Trim([]byte(text))) > 0 {
			count++
		}
	}
	return count
}

// isBlank reports whether a record holds nothing, or only DOS's end-of-file character.
func isBlank(r *record.Record) bool {
	const endOfFile = "\x1a"
	for _, text := range r.Cells {
		text = cell.Trim(text)
		if len(text) > 0 && string(text) != endOfFile {
			return false
		}
	}
	return r.Fault == ""
}

// holdsOnlySigns reports whether a record is a ruled line, or a row of signs such as % and €.
func holdsOnlySigns(r *record.Record) bool {
	return r.Fault == "" && strings.Trim(rowText(r), cellSeparator+" -=:+#%$€£") == ""
}

// isComment reports whether a record starts like "# note" or "#---". "#1 Mint" is no comment.
func isComment(r *record.Record) bool {
	rest, ok := bytes.CutPrefix(cell.Trim(r.Cell(0)), []byte("#"))
	if !ok {
		return false
	}
	return len(rest) == 0 || strings.IndexByte(" #-=", rest[0]) >= 0
}

// isLoneComment reports whether a record is a comment in one cell. With more, it may be a header or a row of data.
func isLoneComment(r *record.Record) bool { return isComment(r) && filled(r) == 1 }
