package counted

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/tables"
)

// lineParser fills a row from a line, or says why the line is wrong.
type lineParser func(r *record.Record, row *row) error

// listing maps the key of each entry in a catalogue to the hash of its title, which is 0 for a flavor.
type listing map[uint64]uint64

// logParser returns the parser of a log's lines.
func logParser(log *tables.Table, layout layout, listed listing) lineParser {
	var indexes []int
	for _, name := range layout.fields {
		indexes = append(indexes, slices.IndexFunc(log.Fields, func(f tables.Field) bool { return f.Name == name }))
	}
	amount := tables.IndexOf(log.Fields, tables.HowMuch)
	what := tables.IndexOf(log.Fields, tables.What)
	return func(r *record.Record, row *row) error {
		if len(r.Cells) != len(indexes) {
			return unexpected(r, strconv.Quote(strings.Join(layout.fields, " ")))
		}
		// A line that has no amount is one view.
		row.values[amount].Number = 1
		for i, index := range indexes {
			key, err := row.set(index, r.Cells[i])
			if err != nil {
				return badValue(r, layout.fields[i], err)
			}
			if index == what && layout.isCatalogueFirst && !listed.has(key) {
				cause := fmt.Errorf("%q is not in the file's list", row.values[index].Entry.Text)
				return badValue(r, layout.fields[i], cause)
			}
		}
		return nil
	}
}

func (l listing) has(key uint64) bool {
	_, ok := l[key]
	return ok
}

// catalogueParser returns the parser of a catalogue's lines, which adds each to a listing.
func catalogueParser(catalogue *tables.Table, listed listing) lineParser {
	if catalogue == tables.Pages {
		return listed.addPage
	}
	return listed.addFlavor
}

func (l listing) addFlavor(r *record.Record, row *row) error {
	if len(r.Cells) > 1 {
		return unexpected(r, "one flavor")
	}
	key, err := row.set(0, r.Cells[0])
	if err != nil {
		return badValue(r, "name", err)
	}
	l[key] = 0
	return nil
}

func (l listing) addPage(r *record.Record, row *row) error {
	code, titleWords := r.Cells[0], r.Cells[1:]
	if len(titleWords) == 0 {
		return unexpected(r, `"page_code title"`)
	}
	key, err := row.set(0, code)
	if err != nil {
		return badValue(r, "page_code", err)
	}
	title, err := row.set(1, bytes.Join(titleWords, []byte(" ")))
	if err != nil {
		return badValue(r, "title", err)
	}
	if earlier, ok := l[key]; ok && earlier != title {
		return badValue(r, "page_code", fmt.Errorf("%s already has another title", cell.Quote(code)))
	}
	l[key] = title
	return nil
}

// row holds the latest line of a block.
type row struct {
	table *tables.Table
	// values and words have an entry for each field.
	values []checked.Value
	words  []*parse.Words
}

func newRow(table *tables.Table) *row {
	r := &row{table: table}
	for i := range table.Fields {
		r.values = append(r.values, checked.Value{Number: checked.Null})
		r.words = append(r.words, parse.NewWords(&table.Fields[i], nil))
	}
	return r
}

// set parses a cell as the field at an index. Of a text it returns a hash, which all spellings of a name share.
func (r *row) set(index int, text []byte) (hash uint64, err error) {
	value := &r.values[index]
	f := &r.table.Fields[index]
	switch {
	case f.Column == "distance":
		value.Number, err = parseMetres(text)
		return 0, err
	case f.Type == tables.Scoops:
		// In a counted file they are whole.
		count, err := parseCount(text)
		value.Number = count * cell.PerScoop
		return 0, err
	case f.Type == tables.FreeText:
		value.Text = text
		return xxh3.Hash(text), cell.CheckText(text)
	}
	word, err := r.words[index].Parse(text)
	if err != nil {
		return 0, err
	}
	value.Entry = &word.Entry
	return word.Key, nil
}

func parseMetres(text []byte) (int64, error) {
	if bytes.EqualFold(text, []byte("NA")) {
		return checked.Null, nil
	}
	if !cell.AreAllDigits(text) {
		return 0, fmt.Errorf("%s is not a whole number of metres, or NA", cell.Quote(text))
	}
	number, _ := cell.ParseDecimal(text, '.')
	return notation.Metres(number, notation.Metre, text)
}

func parseCount(text []byte) (int64, error) {
	if !cell.AreAllDigits(text) {
		return 0, fmt.Errorf("%s is not a whole number", cell.Quote(text))
	}
	return new(notation.Numbers).ReadCount(notation.NoLine, text, false)
}
