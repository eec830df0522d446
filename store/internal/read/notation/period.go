package notation

import (
	"strings"
	"unicode"

	"github.com/tally/tally/store/internal/language"
)

// periodWords may stand beside a number in the name of a period: Week 3.
var periodWords = language.About("weekdays", "period words")

// NamesPeriod reports whether the name of a column or a sheet is like May, Monday, Week 3, 2026-05 or a date.
func NamesPeriod(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	for _, word := range words {
		isMonth := language.InDate(word).Month != 0
		if !isMonth && !periodWords.Has(word) {
			return IsPlainDate([]byte(name))
		}
	}
	return true
}
