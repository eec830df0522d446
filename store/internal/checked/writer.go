package checked

import (
	"encoding/binary"

	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
)

// A batch ends at whichever of these it reaches first. Its bytes are those of its words.
const batchRows, batchBytes = 1 << 15, 1 << 20

// Value is a field of one row. A number is N, which may be Null, and is within ±2⁶¹. Text is
// a Word if it is likely to repeat, and otherwise Text. With neither it is Null.
type Value struct {
	N    int64
	Word *Word
	Text []byte
}

// Word is a text that a batch holds only once. It serves one field of one Writer.
type Word struct {
	Text string
	// batch is the last that used it, from 1, and index its place there.
	batch int
	index int64
}

// Writer packs rows into a spool. Only one may be at work on a spool at a time.
type Writer struct {
	rows    *Rows
	spool   *spool.Buffer
	lines   numbers
	columns []packed
	count   int64
	size    int
}

// packed is a column as bytes.
type packed struct {
	numbers
	isText      bool
	words       int64
	sizes, text []byte
}

// numbers holds each as its step from the one before, which is mostly one byte. A zero byte is Null.
type numbers struct {
	bytes    []byte
	last     int64
	hasValue bool
}

func (n *numbers) add(value int64) {
	if value == Null {
		n.bytes = append(n.bytes, 0)
		return
	}
	step := value - n.last
	n.bytes, n.last, n.hasValue = binary.AppendUvarint(n.bytes, uint64(step<<1^step>>63)+1), value, true
}

// take returns the bytes, or none if all are Null, and starts again.
func (n *numbers) take() (bytes []byte) {
	if n.hasValue {
		bytes = n.bytes
	}
	*n = numbers{bytes: n.bytes[:0]}
	return bytes
}

// NewWriter returns a Writer of rows that have some fields.
func NewWriter(to *spool.Buffer, fields []tables.Field) *Writer {
	w := &Writer{rows: &Rows{Fields: fields, spool: to}, spool: to}
	for _, f := range fields {
		w.columns = append(w.columns, packed{isText: f.Type.IsText()})
	}
	return w
}

// Add appends a row, which has a value for each field.
func (w *Writer) Add(line int, values []Value) error {
	w.lines.add(int64(line))
	for i := range w.columns {
		c, v := &w.columns[i], &values[i]
		switch {
		case !c.isText:
			c.add(v.N)
		case v.Word != nil:
			if batch := len(w.rows.batches) + 1; v.Word.batch != batch {
				v.Word.batch, v.Word.index = batch, addWord(w, c, v.Word.Text)
			}
			c.add(v.Word.index)
		case len(v.Text) > 0:
			c.add(addWord(w, c, v.Text))
		default:
			c.add(Null)
		}
	}
	w.count++
	if w.count == batchRows || w.size >= batchBytes {
		return w.flush()
	}
	return nil
}

func addWord[T string | []byte](w *Writer, c *packed, text T) (index int64) {
	c.sizes, c.text = binary.AppendUvarint(c.sizes, uint64(len(text))), append(c.text, text...)
	c.words++
	w.size += len(text)
	return c.words - 1
}

func (w *Writer) flush() error {
	lastLine := w.lines.last
	sections := [][]byte{w.lines.take()}
	for i := range w.columns {
		c := &w.columns[i]
		sections = append(sections, c.take(), c.sizes, c.text)
		c.words, c.sizes, c.text = 0, c.sizes[:0], c.text[:0]
	}
	var encoded []byte
	for _, section := range sections {
		encoded = append(binary.AppendUvarint(encoded, uint64(len(section))), section...)
	}
	w.rows.batches = append(w.rows.batches, extent{w.spool.Size(), int64(len(encoded)), w.count, lastLine})
	w.rows.Count += w.count
	w.count, w.size = 0, 0
	_, err := w.spool.Write(encoded)
	return err
}

// Close returns the rows that were added.
func (w *Writer) Close() (*Rows, error) {
	if w.count == 0 {
		return w.rows, nil
	}
	return w.rows, w.flush()
}
