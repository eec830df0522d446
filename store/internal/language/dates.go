package language

import (
	"strings"
	"sync"
)

// DateWord is what a word means in a date. It can mean two things: "mar" is March, and in Spanish also a Tuesday.
type DateWord struct {
	// Month is from 1 to 12, or 0 if the word names none.
	Month int
	// Ignorable is set if the word can be passed over, as a weekday or "of" can.
	Ignorable bool
}

// InDate returns the meaning of a word. That is the zero DateWord for one that has no place in a date.
func InDate(word string) DateWord { return dateWords()[Fold(word)] }

// IsWeekday reports whether a word is a day of the week, in full or cut short.
func IsWeekday(word string) bool { return weekdays()[Fold(word)] }

var weekdays = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for _, word := range abbreviations(Written("weekdays")) {
		words[word] = true
	}
	return words
})

// dateWords holds the meaning of each folded word.
var dateWords = sync.OnceValue(func() map[string]DateWord {
	words := monthWords()
	ignorable := append(abbreviations(Written("weekdays")), Written("date fillers")...)
	for _, word := range ignorable {
		folded := Fold(word)
		words[folded] = DateWord{Month: words[folded].Month, Ignorable: true}
	}
	return words
})

// monthWords returns the meaning of each month's name and of its abbreviations.
func monthWords() map[string]DateWord {
	const monthsInYear = 12
	words := map[string]DateWord{}
	// Each language lists all twelve, in order.
	for i, forms := range Written("months") {
		meaning := DateWord{Month: i%monthsInYear + 1}
		for _, word := range abbreviations(strings.Fields(forms)) {
			earlier, seen := words[word]
			if seen && earlier != meaning {
				// An abbreviation that fits two months names neither, as with "jui" in French.
				words[word] = DateWord{}
			} else {
				words[word] = meaning
			}
		}
	}
	return words
}

// minAbbreviation is the fewest letters that a month or weekday is cut to. Two would not tell March from May.
const minAbbreviation = 3

// abbreviations returns each name, and each way to cut it short, folded.
func abbreviations(names []string) []string {
	var all []string
	for _, name := range names {
		letters := []rune(Fold(name))
		for n := minAbbreviation; n <= len(letters); n++ {
			all = append(all, string(letters[:n]))
		}
	}
	return all
}
