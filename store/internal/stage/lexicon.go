package stage

import (
	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/staged"
)

// word is a parsed text.
type word struct {
	staged.Word
	// value is the hash of the stored text. All spellings of a name have the same.
	value uint64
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
	w := &word{Word: staged.Word{Text: text}}
	if l.field.IsAddress && l.address != nil {
		w.Text = l.address(text)
	}
	w.value = xxh3.HashString(w.Text)
	if l.field.Kind != "" {
		w.value = xxh3.HashString(cell.Key(w.Text))
	}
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
