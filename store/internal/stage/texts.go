package stage

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/staged"
)

// word is a parsed text.
type word struct {
	staged.Word
	// key is a hash that all spellings of a name share.
	key uint64
}

// lexicon parses the cells of a field whose texts repeat, each spelling once.
type lexicon struct {
	field *dataset.Field
	// address turns a URL into a page code. It is nil where codes are opaque.
	address func(string) string
	known   cell.Memo[*word]
}

func (l *lexicon) parse(b []byte) (*word, error) {
	if w, ok := l.known.Get(b); ok {
		return w, nil
	}
	text, err := l.field.ParseText(b)
	if err != nil {
		return nil, err
	}
	if l.field.Type == dataset.Page && l.address != nil {
		text = l.address(text)
	}
	w := &word{staged.Word{Text: text}, xxh3.HashString(text)}
	if l.field.Type == dataset.Name {
		w.key = xxh3.HashString(cell.Key(text))
	}
	l.known.Put(b, w)
	return w, nil
}

func plainValue(source *columns.Source, r *input.Record) ([]byte, error) {
	text, kind := source.Value(r)
	if kind == input.NoValue {
		return nil, fmt.Errorf("%s is not a plain value", cell.Quote(text))
	}
	return text, nil
}

// wordStep reads a name or a page's code.
func wordStep(l *lexicon, source *columns.Source) step {
	return func(r *input.Record, v *staged.Value) error {
		text, err := plainValue(source, r)
		if err != nil {
			return err
		}
		w, err := l.parse(text)
		if err == nil {
			v.Word = &w.Word
		}
		return err
	}
}

// textStep reads text that seldom repeats.
func textStep(f *dataset.Field, source *columns.Source) step {
	return func(r *input.Record, v *staged.Value) error {
		text, err := plainValue(source, r)
		if err != nil || len(text) == 0 || f.Role == dataset.RefMark && (cell.IsMissing(text) || cell.IsRounded(text)) {
			return err
		}
		if err := cell.CheckText(text); err != nil {
			return err
		}
		v.Text = text
		return nil
	}
}
