package checked

import (
	"math"
	"strconv"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/tables"
)

// Null is the value of a field that a row lacks.
const Null = math.MinInt64

// Batch is a run of rows, held column by column.
type Batch struct {
	// Start is the position of the first row among all the Rows.
	Start int64
	// Lines holds the line of the file on which each row starts.
	Lines []int64
	// Columns has one for each field.
	Columns []Column
}

// Len counts the rows.
func (b *Batch) Len() int { return len(b.Lines) }

// Filter returns a batch of the rows whose positions are wanted, and those positions. The new batch shares the
// dictionaries of this one, and is valid for as long.
func (b *Batch) Filter(wanted func(position int64) bool) (filtered *Batch, positions []int64) {
	for row := range int64(b.Len()) {
		if wanted(b.Start + row) {
			positions = append(positions, b.Start+row)
		}
	}
	filtered = &Batch{Start: b.Start, Lines: b.pick(b.Lines, positions)}
	for _, c := range b.Columns {
		picked := Column{Values: b.pick(c.Values, positions), Dictionary: c.Dictionary}
		filtered.Columns = append(filtered.Columns, picked)
	}
	return filtered, positions
}

// pick returns the values of the rows at some positions. A column that has no values, since all are Null, stays so.
func (b *Batch) pick(values, positions []int64) []int64 {
	if len(values) == 0 {
		return nil
	}
	var picked []int64
	for _, position := range positions {
		picked = append(picked, values[position-b.Start])
	}
	return picked
}

// Column holds one field of a batch's rows.
type Column struct {
	// Values has a number or Null for each row. For a field of text, the number is an index into the dictionary. Values
	// is empty if every row has Null.
	Values []int64
	// Dictionary holds the texts that the rows refer to. A text may stand in it more than once.
	Dictionary []string
}

// At returns a row's value, or Null. The row is counted from the start of the batch.
func (c *Column) At(row int) int64 {
	if len(c.Values) == 0 {
		return Null
	}
	return c.Values[row]
}

// Text returns a row's value as its column in the database shows it, or "" for Null.
func (c *Column) Text(t tables.Type, row int) string {
	value := c.At(row)
	switch {
	case value == Null:
		return ""
	case t.IsText():
		return c.Dictionary[value]
	case t == tables.Scoops:
		return cell.NewDecimal(value, cell.ScoopPlaces).String()
	case t == tables.Day || t == tables.Clock:
		return string(c.AppendMoment(nil, t, row))
	}
	return strconv.FormatInt(value, 10)
}

// AppendMoment appends the Text of a date or a time of day that is not Null.
func (c *Column) AppendMoment(text []byte, t tables.Type, row int) []byte {
	if t == tables.Day {
		return cell.Day(c.Values[row]).Append(text)
	}
	return cell.AppendClock(text, c.Values[row])
}
