package language

import (
	"slices"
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

// Calendar returns the meaning of a word, which is zero for one that has no place in a date.
type Calendar func(word string) DateWord

var (
	everyDateWord = sync.OnceValue(func() map[string]DateWord { return dateWords(all) })
	coreDateWords = sync.OnceValue(func() map[string]DateWord {
		words := dateWords([]*language{english})
		words["г"] = DateWord{Idle: true}
		return words
	})
)

// AnyCalendar knows the dates of every language.
func AnyCalendar(word string) DateWord { return everyDateWord()[Fold(word)] }

// CoreCalendar knows English dates and the Russian mark for a year. Stored hashes
// depend on what it knows, so it never changes.
func CoreCalendar(word string) DateWord { return coreDateWords()[strings.ToLower(word)] }

// dateWords leaves out an abbreviation that fits two months, as "jui" does in French.
func dateWords(languages []*language) map[string]DateWord {
	months, idle := map[string]int{}, map[string]bool{}
	for _, l := range languages {
		for i, forms := range strings.Split(l.months, ",") {
			for _, short := range abbreviations(strings.Fields(forms)) {
				if month, seen := months[short]; seen && month != i+1 {
					months[short] = 0
				} else {
					months[short] = i + 1
				}
			}
		}
		for _, word := range slices.Concat(abbreviations(split(l.lists[weekdays])), foldAll(split(l.lists[dateFillers]))) {
			idle[word] = true
		}
	}
	words := map[string]DateWord{}
	for word := range idle {
		words[word] = DateWord{Idle: true}
	}
	for word, month := range months {
		words[word] = DateWord{month, idle[word]}
	}
	return words
}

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
