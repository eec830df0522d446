package columns

import (
	"bytes"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

// This file judges cells and rows by themselves, whatever table they are in.

// rowText returns a row as one string, by which to compare it with others.
func rowText(r *input.Record) string {
	return string(bytes.TrimRight(bytes.Join(r.Cells, []byte{0}), "\x00"))
}

// isFigure reports whether a cell is a number or a date.
func isFigure(b []byte) bool {
	return bytes.ContainsAny(b, "0123456789") && (cell.LooksLikeNumber(cell.Trim(b)) || cell.LooksLikeDate(cell.Trim(b)))
}

func countFilled[T string | []byte](cells []T) (n int) {
	for _, c := range cells {
		if len(cell.Trim([]byte(c))) > 0 {
			n++
		}
	}
	return n
}

// Filled counts the cells that are not blank.
func Filled(r *input.Record) int { return countFilled(r.Cells) }

// isBlank reports whether a record holds nothing, or only DOS's end-of-file mark.
func isBlank(r *input.Record) bool {
	for _, c := range r.Cells {
		c = cell.Trim(c)
		if len(c) > 0 && string(c) != "\x1a" {
			return false
		}
	}
	return r.Fault == ""
}

// isComment takes "# note" and "#---" for comments, but not "#1 Mint".
func isComment(r *input.Record) bool {
	first := cell.Trim(r.Cell(0))
	return bytes.HasPrefix(first, []byte("#")) && (len(first) == 1 || bytes.ContainsAny(first[1:2], " #-="))
}

// endsInColon reports whether a cell is like "Printed by:".
func endsInColon(b []byte) bool { return bytes.HasSuffix(cell.Trim(b), []byte(":")) }
