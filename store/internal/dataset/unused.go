package dataset

import (
	"bytes"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/language"
)

// This file knows dates and views under a header that names neither.

var (
	dateClues    = language.About(language.DateClues)
	otherDates   = language.About(language.OtherDates)
	viewClues    = language.About(language.ViewClues)
	otherNumbers = language.About(language.OtherNumbers)
)

// holdsDates takes a bare number for a date only if the header suggests one.
func holdsDates(s columns.Sample, column int) bool {
	header, words := s.Header[column], s.Words(column)
	if otherDates.Within(header) {
		return false
	}
	if dateClues.Within(header) || len(words) > 1 && words[len(words)-1] == "at" {
		return s.Mostly(column, cell.LooksLikeDate)
	}
	return s.Mostly(column, func(b []byte) bool { return cell.LooksLikeDate(b) && !cell.LooksLikeNumber(b) })
}

func holdsViews(s columns.Sample, column int) bool {
	words := s.Words(column)
	if slices.ContainsFunc(words, otherNumbers.Has) && !slices.ContainsFunc(words, viewClues.Has) || !s.Mostly(column, isCount) {
		return false
	}
	return viewClues.Within(s.Header[column]) || isSummary(s) && !numbersTheRows(s.Values(column))
}

func isCount(b []byte) bool {
	n, err := new(cell.Numbers).ReadCount(1, b, false)
	if err != nil {
		n, err = (&cell.Numbers{Grouped: true}).ReadCount(1, b, false)
	}
	return err == nil && n >= 0
}

// isSummary reports whether the rows seem to sum visits rather than list them:
// there are several, none repeats another, and none has a time of day.
func isSummary(s columns.Sample) bool {
	seen := map[string]bool{}
	for _, r := range s.Rows {
		var key []byte
		for _, column := range s.Read {
			key = append(append(key, r.Cell(column)...), 0)
		}
		seen[string(key)] = true
	}
	return len(seen) > 1 && len(seen) == len(s.Rows) && !slices.ContainsFunc(s.Rows[0].Cells, isMoment)
}

// isMoment reports whether a cell is a date with a clock, or Unix time.
func isMoment(b []byte) bool {
	b = cell.Trim(b)
	return cell.LooksLikeDate(b) && (bytes.ContainsRune(b, ':') || cell.LooksLikeNumber(b) && len(b) >= 10)
}

func numbersTheRows(values [][]byte) bool {
	first, _ := cell.Digits(values[0])
	for i, value := range values {
		if n, _ := cell.Digits(value); n != first+int64(i) {
			return false
		}
	}
	return true
}
