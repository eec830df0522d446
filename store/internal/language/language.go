// Package language holds the words that tally knows: headers, months, units, sports, and a till's totals, voids and
// refunds. The words are data. The folder words has a file for each language, in which they are listed by topic.
//
// About takes the names of some topics, and gives a List that tells whether a text is one of their words, in any
// language. Start with words/english.txt, which explains each topic and how to add a word.
package language

import (
	"embed"
	"strings"
	"sync"
)

//go:embed words/*.txt
var files embed.FS

// languages names the files in the folder words. Where the order of a topic's words matters, the words of an earlier
// language come first.
var languages = []string{
	"english", "russian", "ukrainian", "german", "french", "spanish", "italian", "portuguese", "dutch",
}

// wordsByTopic holds the words of all the languages.
var wordsByTopic = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, name := range languages {
		for topic, words := range readLanguage(name) {
			all[topic] = append(all[topic], words...)
		}
	}
	return all
})

// readLanguage returns the words of one language, by topic.
func readLanguage(name string) map[string][]string {
	text, err := files.ReadFile("words/" + name + ".txt")
	if err != nil {
		panic("language: " + err.Error())
	}
	byTopic := map[string][]string{}
	topic := ""
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		// A line with no colon continues the topic above it.
		if before, after, hasColon := strings.Cut(line, ":"); hasColon {
			topic = before
			line = after
		}
		for word := range strings.SplitSeq(line, ",") {
			word = strings.TrimSpace(word)
			if word != "" {
				byTopic[topic] = append(byTopic[topic], word)
			}
		}
	}
	return byTopic
}

// Written returns the words of some topics in every language, as the files have them. It panics for an unknown topic.
func Written(topics ...string) []string {
	var all []string
	for _, topic := range topics {
		words := wordsByTopic()[topic]
		if words == nil {
			panic("language: no topic is named " + topic)
		}
		all = append(all, words...)
	}
	return all
}
