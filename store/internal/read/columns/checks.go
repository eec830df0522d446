package columns

import (
	"bytes"
	"unicode"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/notation"
)

// This file has the checks of values that several fields share.

// ValuesAre returns the Check that a column's values mostly pass a test. what is a plural, such as "dates". A table
// with no records passes, so that a quiet day's export is no error.
func ValuesAre(what string, test func([]byte) bool) Check {
	return Check{
		Says:  "its values are " + what,
		Holds: func(t *Table, column int) bool { return len(t.Sample) == 0 || t.Mostly(column, test) },
	}
}

// These check the kind of a column's values.
var (
	AreWords   = ValuesAre("words", IsWords)
	AreCodes   = ValuesAre("codes", isCode)
	AreNumbers = ValuesAre("numbers", notation.LooksLikeNumber)
)

// HasRecords fails for a table with no records. A rule that goes by values alone would otherwise take any column there.
var HasRecords = Check{Holds: func(t *Table, _ int) bool { return len(t.Sample) > 0 }}

// IsFilled holds for a column that has a value in most records, as one of names has and one of remarks has not.
var IsFilled = Check{Holds: func(t *Table, column int) bool { return 2*len(t.Values(column)) > len(t.Sample) }}

// IsCount reports whether a trimmed cell is a whole number that is not negative.
func IsCount(b []byte) bool {
	numbers := notation.Numbers{Grouped: true}
	n, err := numbers.ReadCount(notation.NoLine, b, false)
	return err == nil && n >= 0
}

var truthWords = language.Of("true false yes no")

// IsWords reports whether a trimmed cell could be a name that people use: it has letters, and is no code, date, time,
// amount, address or answer of yes or no.
func IsWords(b []byte) bool {
	isAddress := notation.LooksLikeAddress(b)
	if !bytes.ContainsFunc(b, unicode.IsLetter) || isCode(b) || isAddress || truthWords.Has(string(b)) {
		return false
	}
	if !bytes.ContainsFunc(b, unicode.IsDigit) {
		return true
	}
	number, _ := notation.CutUnit(b)
	return !isFigure(number) && !notation.ReadClock(b).HasClock && !notation.LooksLikeMoney(b)
}

// isCode reports whether a trimmed cell is like 1042, SKU-7 or a1b2c3. "Kiosk 2" and "Stand12" are words.
func isCode(b []byte) bool {
	digits, smallLetters := 0, 0
	for _, r := range string(b) {
		switch {
		case unicode.IsSpace(r):
			return false
		case unicode.IsDigit(r):
			digits++
		case unicode.IsLetter(r) && !unicode.IsUpper(r):
			smallLetters++
		}
	}
	return digits > 0 && digits >= smallLetters
}

// determines reports whether records with the same value in one column mostly have the same value in another. So a
// column of codes determines the column of their names.
func (s Sample) determines(column, other int) bool {
	pairs, failed := 0, 0
	for i, earlier := range s.EarlierWithSame(column) {
		if earlier < 0 {
			continue
		}
		pairs++
		if !bytes.EqualFold(s[i].Cell(other), s[earlier].Cell(other)) {
			failed++
		}
	}
	return failed == 0 || failed*tolerance < pairs
}

// EarlierWithSame returns, for each record, the index of the nearest one above it with the same value in a column.
// That is -1 if there is none, or the cell is blank.
func (s Sample) EarlierWithSame(column int) []int {
	earlier := make([]int, len(s))
	latest := map[string]int{}
	for i, r := range s {
		value := string(r.Cell(column))
		index, isSeen := latest[value]
		if !isSeen || value == "" {
			index = -1
		}
		earlier[i] = index
		latest[value] = i
	}
	return earlier
}
