package language

import (
	"strings"
	"testing"
)

func TestClues(t *testing.T) {
	index := &clueIndex{whole: map[string]bool{}}
	for _, entry := range []string{"net", "скидк*", "*menge", "*kosten*", "after tax", "a b c d", "v w x y z"} {
		index.add(entry)
	}
	clues := Clues(func() *clueIndex { return index })
	for header, want := range map[string][2]WordSet{
		"total net":            {0b10, 0},
		"network":              {0, 0},
		"скидкой":              {0b1, 0},
		"verkaufsmenge mengen": {0b01, 0},
		"versandkostenanteil":  {0b1, 0},
		"net sales after tax":  {0b1101, 0b1100},
		"aftertax":             {0b1, 0},
		"tax after":            {0, 0},
		"a b c d":              {0b1111, 0b1111},
		"v w x y z":            {0, 0},
	} {
		words := strings.Fields(header)
		for i := range words {
			words[i] = Fold(words[i])
		}
		if found, inPhrases := clues.In(words); [2]WordSet{found, inPhrases} != want {
			t.Errorf("%q has %b, of which %b in phrases; want %b", header, found, inPhrases, want)
		}
	}
}

func TestEveryLanguageHasTheMainClues(t *testing.T) {
	for _, name := range languages {
		own := readLanguage(name)
		for _, topic := range []string{
			"kiosk words", "product words", "name words", "quantity words", "sales words", "net words", "not revenue",
			"not sold", "distance words", "duration words", "view words",
		} {
			if own[topic] == nil {
				t.Errorf("%s lacks %q", name, topic)
			}
		}
	}
}
