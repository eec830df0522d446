package read

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
)

// word is a parsed text.
type word struct {
	checked.Word
	// key is a hash that all spellings of a name share.
	key uint64
}

// lexicon parses the cells of a field whose texts repeat, each spelling once.
type lexicon struct {
	field *tables.Field
	// address turns a URL into a page code. It is nil where codes are opaque.
	address func(string) string
	known   cell.Memo[*word]
}

func (l *lexicon) parse(b []byte) (*word, error) {
	if w, ok := l.known.Get(b); ok {
		return w, nil
	}
	text, err := fields.ParseText(l.field, b)
	if err != nil {
		return nil, err
	}
	if l.field.Type == tables.Page && l.address != nil {
		text = l.address(text)
	}
	w := &word{checked.Word{Text: text}, xxh3.HashString(text)}
	if l.field.Type == tables.Name {
		w.key = xxh3.HashString(cell.Key(text))
	}
	l.known.Put(b, w)
	return w, nil
}

func plainValue(origin *columns.Origin, r *input.Record) ([]byte, error) {
	text, kind := origin.Value(r)
	if kind == input.NoValue {
		return nil, fmt.Errorf("%s is not a plain value", cell.Quote(text))
	}
	return text, nil
}

// wordStep reads a name or a page's code.
func wordStep(l *lexicon, origin *columns.Origin) step {
	return func(r *input.Record, v *checked.Value) error {
		text, err := plainValue(origin, r)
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
func textStep(f *tables.Field, origin *columns.Origin) step {
	return func(r *input.Record, v *checked.Value) error {
		text, err := plainValue(origin, r)
		if err != nil || len(text) == 0 || f.Role == tables.Reference && (cell.IsMissing(text) || cell.IsRounded(text)) {
			return err
		}
		if err := cell.CheckText(text); err != nil {
			return err
		}
		v.Text = text
		return nil
	}
}
