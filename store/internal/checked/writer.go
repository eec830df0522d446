package checked

import (
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
)

// A batch ends at whichever of these sizes it reaches first, so that memory does not grow with the file.
const (
	batchRows      = 1 << 15
	batchTextBytes = 1 << 20
)

// Value is one field of one row, as a Writer takes it. A field of text is Null if it has neither an Entry nor a Text.
type Value struct {
	// Number is the value of a field that is not text. It is Null, or within ±2⁶¹.
	Number int64
	// Entry is the value of a field of text, if that is likely to repeat.
	Entry *Entry
	// Text is the value of a field of text, if that is not.
	Text []byte
}

// Entry is a text that goes into a batch's dictionary only once, however many rows have it. The caller makes one for
// each such text, and passes that same one each time. It may serve only one field of one Writer.
type Entry struct {
	Text string
	// batch is the number of the latest batch that has the text, from 1. index is its place in that dictionary.
	batch int
	index int64
}

// Writer packs rows into a spool. Only one may be at work on a spool at a time.
type Writer struct {
	rows  *Rows
	spool *spool.Buffer

	// The rest is the batch that is being built.
	lines     numberEncoder
	columns   []columnEncoder
	rowCount  int64
	textBytes int
	// encoded is the last batch as it was written. Its room is used again for the next.
	encoded []byte
}

type columnEncoder struct {
	isText     bool
	values     numberEncoder
	dictionary dictionaryEncoder
}

// NewWriter returns a Writer of rows that have some fields.
func NewWriter(to *spool.Buffer, fields []tables.Field) *Writer {
	w := &Writer{rows: &Rows{Fields: fields, spool: to, sums: make([]Sum, len(fields))}, spool: to}
	for _, f := range fields {
		w.columns = append(w.columns, columnEncoder{isText: f.Type.IsText()})
	}
	return w
}

// Add appends a row, which has a value for each field. Its line must not lie before that of the previous row.
func (w *Writer) Add(line int, values []Value) error {
	w.lines.add(int64(line))
	for i := range w.columns {
		column := &w.columns[i]
		value := &values[i]
		switch {
		case !column.isText:
			column.values.add(value.Number)
			w.rows.sums[i].add(value.Number)
		case value.Entry != nil:
			column.values.add(w.indexOf(value.Entry, &column.dictionary))
		case len(value.Text) > 0:
			column.values.add(addText(&column.dictionary, value.Text))
			w.textBytes += len(value.Text)
		default:
			column.values.add(Null)
		}
	}
	w.rowCount++
	if w.rowCount == batchRows || w.textBytes >= batchTextBytes {
		return w.flush()
	}
	return nil
}

// indexOf returns the index of an entry in a dictionary of the current batch. It adds the entry if it is not there.
func (w *Writer) indexOf(entry *Entry, dictionary *dictionaryEncoder) int64 {
	current := len(w.rows.batches) + 1
	if entry.batch != current {
		entry.batch = current
		entry.index = addText(dictionary, entry.Text)
		w.textBytes += len(entry.Text)
	}
	return entry.index
}

// flush writes the current batch to the spool, and starts a new one.
func (w *Writer) flush() error {
	lastLine := w.lines.last
	encoded := w.lines.flushTo(w.encoded[:0])
	for i := range w.columns {
		encoded = w.columns[i].values.flushTo(encoded)
		encoded = w.columns[i].dictionary.flushTo(encoded)
	}
	w.rows.batches = append(w.rows.batches, storedBatch{
		offset:   w.spool.Size(),
		size:     int64(len(encoded)),
		start:    w.rows.Count,
		end:      w.rows.Count + w.rowCount,
		lastLine: lastLine,
	})
	w.rows.Count += w.rowCount
	w.rowCount = 0
	w.textBytes = 0
	w.encoded = encoded
	_, err := w.spool.Write(encoded)
	return err
}

// Close returns the rows that were added. They can be read for as long as the spool is open.
func (w *Writer) Close() (*Rows, error) {
	if w.rowCount == 0 {
		return w.rows, nil
	}
	return w.rows, w.flush()
}
