// Package language holds the words that tally knows: headers, months, units, sports, and a till's totals,
// voids and refunds. The folder words has a file for each language, and english.txt explains the topics.
package language

import (
	"embed"
	"slices"
	"strings"
	"sync"
)

//go:embed words/*.txt
var files embed.FS

// languages are in the order in which their words rank, where a list has an order.
var languages = strings.Fields("english russian ukrainian german french spanish italian portuguese dutch")

var topics = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, name := range languages {
		readWords(name, all)
	}
	return all
})

// readWords adds a language's words to those of each topic.
func readWords(name string, into map[string][]string) {
	text, _ := files.ReadFile("words/" + name + ".txt")
	topic := ""
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		if start, words, ok := strings.Cut(line, ":"); ok {
			topic, line = start, words
		}
		for word := range strings.SplitSeq(line, ",") {
			if word := strings.TrimSpace(word); word != "" {
				into[topic] = append(into[topic], word)
			}
		}
	}
}

// Written returns the words of some topics in every language, as they are spelt. It panics if there is no such topic.
func Written(names ...string) (words []string) {
	for _, name := range names {
		if topics()[name] == nil {
			panic("language: no topic is named " + name)
		}
		words = append(words, topics()[name]...)
	}
	return words
}

// List gives the place of each of some words, from 1, by its Fold. It reads them when they
// are first needed, since a report needs none. A nil List has no words.
type List func() map[string]int

// About returns the words of some topics, in that order.
func About(names ...string) List {
	return sync.OnceValue(func() map[string]int { return places(Written(names...)) })
}

// Of returns a List of words that belong to no language, such as the keys of a server's log.
func Of(words string) List {
	return sync.OnceValue(func() map[string]int { return places(strings.Fields(words)) })
}

func places(words []string) map[string]int {
	places := make(map[string]int, len(words))
	for i, word := range slices.Backward(words) {
		places[Fold(word)] = i + 1
	}
	return places
}

// Place returns where a text stands in the list, from 1, or else 0.
func (l List) Place(text string) int { return l.PlaceOfFolded(Fold(text)) }

// PlaceOfFolded is Place for the result of Fold.
func (l List) PlaceOfFolded(folded string) int {
	if l == nil {
		return 0
	}
	return l()[folded]
}

// Has reports whether a text is one of the words.
func (l List) Has(text string) bool { return l.Place(text) > 0 }

// Within reports whether one of the words is part of a text.
func (l List) Within(text string) bool {
	text = Fold(text)
	for word := range l() {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}
