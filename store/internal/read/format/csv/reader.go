package csv

import (
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
)

// minWrappedCells is the fewest cells that a quoted line must hold to be taken for a whole record.
// Two could be one name with a comma in it, such as "Rum, raisin".
const minWrappedCells = 3

// delimitedReader yields the records of a text that is split at one delimiter.
type delimitedReader struct {
	scanner  *lines.Scanner
	splitter splitter
	record   record.Record
	// usualWidth is that of the latest record with at least minWrappedCells, or 0.
	usualWidth int
}

func newDelimitedReader(text content.Text, delimiter byte) *delimitedReader {
	scanner := lines.NewScanner(text)
	if declaredDelimiter(scanner) != 0 {
		scanner.SkipLine()
	}
	return &delimitedReader{scanner: scanner, splitter: newSplitter(delimiter)}
}

func (d *delimitedReader) Next() (*record.Record, error) {
	if err := d.scanner.Start(); err != nil {
		return nil, err
	}
	r := &d.record
	end, hasQuotes := d.splitNext()
	text := d.scanner.Buffered()
	if end == len(text) {
		if err := record.UnlessEOF(d.scanner.Err()); err != nil {
			return nil, err
		}
	}
	if end > record.MaxBytes {
		return nil, record.TooLong(r.Line)
	}
	if len(r.Cells) > record.MaxColumns {
		return nil, record.TooManyColumns(r.Line)
	}

	if r.Fault != "" {
		// A stray quote spoils only its own line.
		end = lines.End(text)
	} else if hasQuotes {
		innerEnds := lines.CountEnds(text[:end])
		d.scanner.AddLines(innerEnds)
		r.Multiline = innerEnds > 0
		d.unwrap()
	}
	if len(r.Cells) >= minWrappedCells {
		d.usualWidth = len(r.Cells)
	}
	return r, d.scanner.Take(r, end)
}

// splitNext buffers the whole of the next record, and splits it. It returns what splitter.split does.
func (d *delimitedReader) splitNext() (end int, hasQuotes bool) {
	for {
		text := d.scanner.Buffered()
		d.record.Reset(d.scanner.Line())
		end, hasQuotes = d.splitter.split(&d.record, text)
		// The byte after the end is needed too, to tell CR from CRLF.
		if end+1 < len(text) || !d.scanner.CanFill() {
			return end, hasQuotes
		}
		d.scanner.Fill()
	}
}

// unwrap splits the record again if its only cell is a whole record in quotes.
// Excel saves a file so when it has opened it expecting another delimiter than the comma.
func (d *delimitedReader) unwrap() {
	r := &d.record
	if len(r.Cells) != 1 || d.splitter.delimiter != ',' {
		return
	}
	wrapped := r.Cells[0]
	var inner record.Record
	innerSplitter := newSplitter(',')
	end, _ := innerSplitter.split(&inner, wrapped)
	if end != len(wrapped) || inner.Fault != "" || len(inner.Cells) < minWrappedCells {
		return
	}
	if r.Line == 1 || len(inner.Cells) == d.usualWidth {
		r.Cells = inner.Cells
	}
}
