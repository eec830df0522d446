package language

import (
	"strings"
	"sync"
)

// DateWord is what a word means in a date. "mar" is both March and a Tuesday.
type DateWord struct {
	// Month is from 1 to 12, or 0 if the word names none.
	Month int
	// Idle is set if the word may say nothing of the day, as a weekday does.
	Idle bool
}

// InDate returns the meaning of a word, which is zero for one that has no place in a date.
func InDate(word string) DateWord { return dateWords()[Fold(word)] }

var dateWords = sync.OnceValue(func() map[string]DateWord {
	words := map[string]DateWord{}
	for i, forms := range Written("months") {
		for _, short := range abbreviations(strings.Fields(forms)) {
			month := i%12 + 1
			// An abbreviation may fit two months, as "jui" does in French.
			if earlier, seen := words[short]; seen && earlier.Month != month {
				month = 0
			}
			words[short] = DateWord{Month: month}
		}
	}
	for _, word := range append(abbreviations(Written("weekdays")), Written("date fillers")...) {
		words[Fold(word)] = DateWord{Month: words[Fold(word)].Month, Idle: true}
	}
	return words
})

// abbreviations returns the beginnings of each name that have three letters or more, folded.
func abbreviations(names []string) (shorts []string) {
	for _, name := range names {
		letters := []rune(Fold(name))
		for n := 3; n <= len(letters); n++ {
			shorts = append(shorts, string(letters[:n]))
		}
	}
	return shorts
}
