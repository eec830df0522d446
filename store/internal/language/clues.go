package language

import (
	"strings"
	"sync"
)

// Clues are words and phrases to look for among the words of a header. In a topic, an entry that starts or ends in *
// stands for every word that ends or starts so, since many languages inflect their words or join them.
// A nil Clues has none. Like a List, it is a function so that the words are read only when they are needed.
type Clues func() *clueIndex

// clueIndex holds folded entries, by where they have a *.
type clueIndex struct {
	whole               map[string]bool
	starts, ends, parts []string
}

// CluesAbout returns the Clues of some topics.
func CluesAbout(topics ...string) Clues {
	return sync.OnceValue(func() *clueIndex {
		index := &clueIndex{whole: map[string]bool{}}
		for _, entry := range Written(topics...) {
			index.add(entry)
		}
		return index
	})
}

func (x *clueIndex) add(entry string) {
	folded := Fold(entry)
	isOpenBefore := strings.HasPrefix(entry, "*")
	isOpenAfter := strings.HasSuffix(entry, "*")
	switch {
	case isOpenBefore && isOpenAfter:
		x.parts = append(x.parts, folded)
	case isOpenBefore:
		x.ends = append(x.ends, folded)
	case isOpenAfter:
		x.starts = append(x.starts, folded)
	default:
		x.whole[folded] = true
	}
}

func (x *clueIndex) hasWord(word string) bool {
	return x.whole[word] ||
		anyFits(word, x.starts, strings.HasPrefix) ||
		anyFits(word, x.ends, strings.HasSuffix) ||
		anyFits(word, x.parts, strings.Contains)
}

func anyFits(word string, entries []string, fits func(word, entry string) bool) bool {
	for _, entry := range entries {
		if fits(word, entry) {
			return true
		}
	}
	return false
}

// WordSet holds some of a header's words. Its lowest bit is the first word.
type WordSet uint32

// MaxWords is the most words that a WordSet can hold.
const MaxWords = 32

// maxPhraseWords is the most words in a phrase, as in "net of sales tax".
const maxPhraseWords = 4

// In looks for the clues among a header's folded words, of which there may be at most MaxWords. It returns the words
// that are a clue or a part of one. inPhrases has only those that are part of a clue of several words.
func (c Clues) In(words []string) (found, inPhrases WordSet) {
	if c == nil {
		return 0, 0
	}
	index := c()
	for start, phrase := range words {
		run := WordSet(1) << start
		if index.hasWord(phrase) {
			found |= run
		}
		for end := start + 1; end < min(start+maxPhraseWords, len(words)); end++ {
			phrase += words[end]
			run |= 1 << end
			if index.whole[phrase] {
				inPhrases |= run
			}
		}
	}
	return found | inPhrases, inPhrases
}
