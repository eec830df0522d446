package stage

import (
	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/dataset"
)

// word is a parsed text.
type word struct {
	text string
	// value is the hash of the stored text. written is the hash of the whole URL if
	// only its page code is stored, so that a query string still tells records apart.
	value, written uint64

	batch int    // the last batch that used it, from 1
	index uint16 // its place in that batch's Words
}

// lexicon parses the cells of one text field, each spelling once.
type lexicon struct {
	field *dataset.Text
	// address turns a URL into a page code. It is nil where codes are opaque.
	address func(string) string
	known   map[string]*word
	size    int
}

func (l *lexicon) parse(b []byte) (*word, error) {
	if w, ok := l.known[string(b)]; ok {
		return w, nil
	}
	text, err := l.field.Parse(b)
	if err != nil {
		return nil, err
	}
	w := &word{text: text}
	if l.field.IsAddress && l.address != nil {
		w.text = l.address(text)
		if w.text != text {
			w.written = xxh3.HashString(text)
		}
	}
	w.value = TextHash(l.field, w.text)
	// Free text seldom repeats, so it is not worth keeping.
	if l.field.IsFree && len(b) > 0 {
		return w, nil
	}
	// There is room for the addresses of a site with 100,000 pages.
	const overhead, most = 150, 20 << 20
	l.size += 2*len(b) + overhead
	if l.known == nil || l.size > most {
		l.known, l.size = map[string]*word{}, 0
	}
	l.known[string(b)] = w
	return w, nil
}
