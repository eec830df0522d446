package logs

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
)

// Bulk runs a statement that holds db.ValuesList for the rows of a batch, and counts the rows changed. Each row of the
// list starts with a literal that is the same for all, and then has the fields as they are stored.
func Bulk(t *db.Tx, statement, literal string, fields []tables.Field, b *checked.Batch) (int64, error) {
	var p parameters
	row := "(" + literal
	for i, f := range fields {
		column := &b.Columns[i]
		if len(column.Values) == 0 {
			row += ",NULL"
			continue
		}
		row += ",?"
		p.add(column, f.Type)
	}
	return t.Bulk(statement, row+")", p.words, b.Len(), p.bind)
}

// parameters are the values of a batch, as db.Tx.Bulk takes them: each is NULL, a number, or one of a list of words.
type parameters struct {
	words   []string
	columns []parameterColumn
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
	if fieldType == tables.Number || fieldType == tables.Scoops {
		p.columns = append(p.columns, parameterColumn{values: c.Values, areThousandths: fieldType == tables.Scoops})
		return
	}
	if !fieldType.IsText() {
		c = asText(c, fieldType)
	}
	p.columns = append(p.columns, parameterColumn{values: c.Values, areWords: true, firstWord: len(p.words)})
	p.words = append(p.words, c.Dictionary...)
}

// bind passes on the values of one row.
func (p *parameters) bind(binder *db.Binder, row int) {
	for _, c := range p.columns {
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

// asText returns a column of dates or times as one of text. It formats each value only once.
func asText(c *checked.Column, fieldType tables.Type) *checked.Column {
	text := &checked.Column{Values: make([]int64, len(c.Values))}
	indexes := map[int64]int64{checked.Null: checked.Null}
	for row, value := range c.Values {
		// Most rows have the date of the row before, which saves looking it up.
		if row > 0 && value == c.Values[row-1] {
			text.Values[row] = text.Values[row-1]
			continue
		}
		index, known := indexes[value]
		if !known {
			index = int64(len(text.Dictionary))
			indexes[value] = index
			text.Dictionary = append(text.Dictionary, c.Text(fieldType, row))
		}
		text.Values[row] = index
	}
	return text
}
