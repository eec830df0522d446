// Package checked holds parsed rows until they are stored: in a temporary file,
// a batch at a time, with a column for each field.
package checked

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/tables"
)

// Null is the value of a field that a row lacks.
const Null = math.MinInt64

// Rows are the parsed rows of one table in one file.
type Rows struct {
	Fields []tables.Field
	Count  int64

	spool   io.ReaderAt
	batches []extent
}

type extent struct{ offset, size, rows, lastLine int64 }

// Batch is a run of rows.
type Batch struct {
	// Start is the position of the first row in its file, from 0.
	Start int64
	// Lines holds the line on which each row starts.
	Lines []int64
	// Columns has one for each field.
	Columns []Column
}

// Column holds one field of a batch's rows.
type Column struct {
	// Values are numbers or, for text, indexes into Words. It is empty if every row has Null.
	Values []int64
	Words  []string
}

// Len counts the rows.
func (b *Batch) Len() int { return len(b.Lines) }

// At returns a row's value, or Null.
func (c *Column) At(row int) int64 {
	if len(c.Values) == 0 {
		return Null
	}
	return c.Values[row]
}

// Text returns a row's value as its column in the database shows it, or "" for Null.
func (c *Column) Text(t tables.Type, row int) string {
	switch value := c.At(row); {
	case value == Null:
		return ""
	case t.IsText():
		return c.Words[value]
	case t == tables.Day:
		return cell.Day(value).String()
	case t == tables.Clock:
		return time.Unix(value, 0).UTC().Format(time.TimeOnly)
	default:
		return fmt.Sprint(value)
	}
}

// Keep returns a batch of the rows whose positions are wanted, and those positions. It shares the words.
func (b *Batch) Keep(wanted func(position int64) bool) (some *Batch, positions []int64) {
	for row := range int64(b.Len()) {
		if wanted(b.Start + row) {
			positions = append(positions, b.Start+row)
		}
	}
	pick := func(values []int64) (picked []int64) {
		for i := 0; i < len(positions) && len(values) > 0; i++ {
			picked = append(picked, values[positions[i]-b.Start])
		}
		return picked
	}
	some = &Batch{Start: b.Start, Lines: pick(b.Lines)}
	for _, c := range b.Columns {
		some.Columns = append(some.Columns, Column{pick(c.Values), c.Words})
	}
	return some, positions
}

// Show returns the line and the fields of the row at a position, as text. For no such row it returns 0.
func (r *Rows) Show(position int64) (line int64, texts []string, err error) {
	for b, err := range r.Batches(position) {
		if err != nil || position < 0 {
			return 0, nil, err
		}
		for i, f := range r.Fields {
			texts = append(texts, b.Columns[i].Text(f.Type, int(position-b.Start)))
		}
		return b.Lines[position-b.Start], texts, nil
	}
	return 0, nil, nil
}

// Line returns the line of the row at a position, or 0.
func (r *Rows) Line(position int64) (int64, error) {
	line, _, err := r.Show(position)
	return line, err
}

// After returns the position of the first row that starts below a line, or Count.
func (r *Rows) After(line int64) (int64, error) {
	var start int64
	for _, e := range r.batches {
		if e.lastLine <= line {
			start += e.rows
		}
	}
	for b, err := range r.Batches(start) {
		row, _ := slices.BinarySearch(b.Lines, line+1)
		return start + int64(row), err
	}
	return start, nil
}

// Batches yields the rows in order, starting with the batch that holds a position. Each is valid until the next.
func (r *Rows) Batches(from int64) iter.Seq2[*Batch, error] {
	return func(yield func(*Batch, error) bool) {
		b, raw := &Batch{Columns: make([]Column, len(r.Fields))}, []byte(nil)
		for _, e := range r.batches {
			if b.Start+e.rows > from {
				raw = append(raw[:0], make([]byte, e.size)...)
				_, err := r.spool.ReadAt(raw, e.offset)
				if err == nil {
					b.decode(raw, e.rows)
				}
				if !yield(b, err) || err != nil {
					return
				}
			}
			b.Start += e.rows
		}
	}
}

// decode reads what Writer.flush wrote.
func (b *Batch) decode(raw []byte, rows int64) {
	section := func() []byte {
		size, n := binary.Uvarint(raw)
		part := raw[n : n+int(size)]
		raw = raw[n+int(size):]
		return part
	}
	b.Lines = decodeNumbers(b.Lines[:0], section(), rows)
	for i := range b.Columns {
		c := &b.Columns[i]
		c.Values, c.Words = decodeNumbers(c.Values[:0], section(), rows), c.Words[:0]
		sizes, text := section(), string(section())
		for len(sizes) > 0 {
			size, n := binary.Uvarint(sizes)
			c.Words, text, sizes = append(c.Words, text[:size]), text[size:], sizes[n:]
		}
	}
}

func decodeNumbers(values []int64, raw []byte, count int64) []int64 {
	var last int64
	for i := 0; i < int(count) && len(raw) > 0; i++ {
		code, n := uint64(raw[0]), 1
		if code >= 0x80 {
			code, n = binary.Uvarint(raw)
		}
		raw = raw[n:]
		if code == 0 {
			values = append(values, Null)
			continue
		}
		code--
		last += int64(code>>1) ^ -int64(code&1)
		values = append(values, last)
	}
	return values
}
