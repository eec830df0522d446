package language

import (
	"slices"
	"strings"
	"sync"
)

// List is an ordered set of words, which are compared by Fold. A nil List has no words.
//
// It is a function so that the words are read only when they are first needed, since a report needs none. The function
// gives the place of each folded word, from 1.
type List func() map[string]int

// About returns a List of the words of some topics, in that order.
func About(topics ...string) List {
	return sync.OnceValue(func() map[string]int { return placesOf(Written(topics...)) })
}

// Of returns a List of words that belong to no language, such as the keys of a server's log. Spaces separate them.
func Of(words string) List {
	return sync.OnceValue(func() map[string]int { return placesOf(strings.Fields(words)) })
}

func placesOf(words []string) map[string]int {
	places := make(map[string]int, len(words))
	// Going backward leaves a word that stands twice with its first place.
	for i, word := range slices.Backward(words) {
		places[Fold(word)] = i + 1
	}
	return places
}

// Has reports whether a text is one of the words.
func (l List) Has(text string) bool { return l.Place(text) > 0 }

// Place returns where a text stands in the list, from 1, or 0 if it is none of the words.
func (l List) Place(text string) int { return l.PlaceOfFolded(Fold(text)) }

// PlaceOfFolded is Place for a text that has been through Fold.
func (l List) PlaceOfFolded(folded string) int {
	if l == nil {
		return 0
	}
	return l()[folded]
}

// OccursIn reports whether one of the words is part of a text, as "date" is of "Last updated".
func (l List) OccursIn(text string) bool {
	if l == nil {
		return false
	}
	text = Fold(text)
	for word := range l() {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// Starts reports whether one of the words is the start of a text that has been through Fold.
func (l List) Starts(folded string) bool {
	if l == nil {
		return false
	}
	for word := range l() {
		if strings.HasPrefix(folded, word) {
			return true
		}
	}
	return false
}
