package logs

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
)

// Bulk runs a statement that holds db.ValuesList for the rows of a batch, and counts the rows changed. Each row of the
// list has the fields as they are stored.
func Bulk(t *db.Tx, statement string, fields []tables.Field, b *checked.Batch) (int64, error) {
	return new(parameters).bulk(t, statement, nil, fields, b)
}

// bulk is Bulk in the memory of an earlier batch. Each row of the list starts with some literals, the same for all.
func (p *parameters) bulk(
	t *db.Tx, statement string, literals []string, fields []tables.Field, b *checked.Batch,
) (int64, error) {
	p.words, p.columns, p.indexes = p.words[:0], p.columns[:0], p.indexes[:0]
	row := slices.Clone(literals)
	for i, f := range fields {
		column := &b.Columns[i]
		if len(column.Values) == 0 {
			row = append(row, "NULL")
			continue
		}
		row = append(row, "?")
		p.add(column, f.Type)
	}
	return t.Bulk(statement, "("+strings.Join(row, ",")+")", p.words, b.Len(), p.bind)
}

// parameters are the values of a batch, as db.Tx.Bulk takes them: each is NULL, a number, or one of a list of words.
type parameters struct {
	words   []string
	columns []parameterColumn
	// indexes holds the values of the columns of dates and times, and written the texts of the latest such column.
	indexes []int64
	written []byte
}

type parameterColumn struct {
	// values has a number or checked.Null for each row.
	values []int64
	// areWords is set if a number stands for a word. It then counts from firstWord.
	areWords  bool
	firstWord int
	// areThousandths is set for scoops.
	areThousandths bool
}

func (p *parameters) add(c *checked.Column, fieldType tables.Type) {
	column := parameterColumn{values: c.Values, firstWord: len(p.words)}
	switch {
	case fieldType == tables.Scoops:
		column.areThousandths = true
	case fieldType.IsText():
		column.areWords = true
		p.words = append(p.words, c.Dictionary...)
	case fieldType == tables.Day || fieldType == tables.Clock:
		column.areWords = true
		column.values = p.addMoments(c, fieldType)
	}
	p.columns = append(p.columns, column)
}

// bind passes on the values of one row.
func (p *parameters) bind(binder *db.Binder, row int) {
	for i := range p.columns {
		c := &p.columns[i]
		value := c.values[row]
		switch {
		case value == checked.Null:
			binder.Null()
		case c.areWords:
			binder.Word(c.firstWord + int(value))
		case c.areThousandths:
			binder.Scoops(cell.NewQuantity(0, value))
		default:
			binder.Int(value)
		}
	}
}

// addMoments adds the dates or times of a column to the words. It returns each row's index among those.
func (p *parameters) addMoments(c *checked.Column, fieldType tables.Type) []int64 {
	start := len(p.indexes)
	p.written = p.written[:0]
	count := 0
	previous := int64(checked.Null)
	for row, value := range c.Values {
		if value == checked.Null {
			p.indexes = append(p.indexes, checked.Null)
			continue
		}
		// Most rows have the date of the row before.
		if value != previous {
			previous = value
			p.written = c.AppendMoment(p.written, fieldType, row)
			count++
		}
		p.indexes = append(p.indexes, int64(count-1))
	}
	// All the texts have one length, and cutting them from one string saves allocating each.
	all := string(p.written)
	width := len(all) / max(count, 1)
	for i := range count {
		p.words = append(p.words, all[i*width:(i+1)*width])
	}
	return p.indexes[start:]
}
