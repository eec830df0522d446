package ledger

import (
	"bytes"
	"encoding/json"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// cursor reads a row's columns from left to right.
type cursor struct {
	row  db.Row
	next int32
}

func (c *cursor) step() int32 {
	c.next++
	return c.next - 1
}

func (c *cursor) int() int64 { return c.row.Int(c.step()) }

func (c *cursor) bool() bool { return c.int() != 0 }

func (c *cursor) digest() uint64 { return uint64(c.int()) }

func (c *cursor) text() string { return c.row.Text(c.step()) }

func (c *cursor) blob() []byte { return bytes.Clone(c.row.Bytes(c.step())) }

func (c *cursor) day() cell.Day { return cell.ISODay(c.row.Bytes(c.step())) }

// span reads two columns of dates.
func (c *cursor) span() cell.Span { return cell.Span{First: c.day(), Last: c.day()} }

// json decodes a column into a value, which a NULL leaves as it is.
func (c *cursor) json(value any) {
	if text := c.row.Bytes(c.step()); text != nil {
		_ = json.Unmarshal(text, value)
	}
}
