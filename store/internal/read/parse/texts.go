package parse

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/tables"
)

// Word is a parsed name or page code.
type Word struct {
	checked.Entry
	// Key is a hash that all spellings of a name share.
	Key uint64
}

// Words parses the cells of a field whose texts repeat, each spelling once.
type Words struct {
	field    *tables.Field
	pageCode func(string) string
	parsed   cell.Memo[*Word]
}

// NewWords returns the Words of a field. pageCode turns an address into a page's code. If it is nil, codes are taken as
// they stand.
func NewWords(field *tables.Field, pageCode func(address string) string) *Words {
	return &Words{field: field, pageCode: pageCode}
}

// Parse returns a cell as it is stored, or why it cannot be.
func (w *Words) Parse(c []byte) (*Word, error) {
	if word, ok := w.parsed.Get(c); ok {
		return word, nil
	}
	text, err := fields.ParseText(w.field, c)
	if err != nil {
		return nil, err
	}
	if w.field.Type == tables.Page && w.pageCode != nil {
		text = w.pageCode(text)
	}
	key := text
	if w.field.Type == tables.Name {
		key = cell.Key(text)
	}
	word := &Word{Entry: checked.Entry{Text: text}, Key: xxh3.HashString(key)}
	w.parsed.Put(c, word)
	return word, nil
}

// wordStep reads a name or a page's code.
func wordStep(words *Words, origin *columns.Origin) step {
	return func(r *record.Record, _ *row, value *checked.Value) error {
		text, err := plainValue(origin, r)
		if err != nil {
			return err
		}
		word, err := words.Parse(text)
		if err != nil {
			return err
		}
		value.Entry = &word.Entry
		return nil
	}
}

// textStep reads text that seldom repeats.
func textStep(f *tables.Field, origin *columns.Origin) step {
	return func(r *record.Record, _ *row, value *checked.Value) error {
		text, err := plainValue(origin, r)
		if err != nil || len(text) == 0 {
			return err
		}
		if f.Role == tables.Reference && identifiesNothing(text) {
			return nil
		}
		if err := cell.CheckText(text); err != nil {
			return err
		}
		value.Text = text
		return nil
	}
}

// identifiesNothing reports whether a reference is like N/A, or has lost its last digits in a spreadsheet.
func identifiesNothing(reference []byte) bool {
	return notation.IsMissing(reference) || notation.HasLostDigits(reference)
}

// plainValue returns a field's cell. It fails for a nested JSON value, or a formula that has no result.
func plainValue(origin *columns.Origin, r *record.Record) ([]byte, error) {
	text, kind := origin.Value(r)
	if kind == record.NoValue {
		return nil, fmt.Errorf("%s is not a plain value", cell.Quote(text))
	}
	return text, nil
}
