package input

import "bytes"

const unclosedQuote = "a quote is opened and never closed"

// delimitedReader reads CSV and its kin. Unlike encoding/csv it ends a line at
// a lone CR, bounds a record, and never lets a stray quote swallow later rows.
type delimitedReader struct {
	*scanner
	delimiter byte
	// stops marks the bytes that end an unquoted cell. notable marks those and the quote.
	stops, notable [256]bool
	record         Record
	unquoted       []byte
	// width is that of the last record with over two cells.
	width int
}

func newDelimitedReader(s *scanner, delimiter byte) *delimitedReader {
	d := &delimitedReader{scanner: s, delimiter: delimiter}
	d.stops[delimiter], d.stops['\r'], d.stops['\n'] = true, true, true
	d.notable = d.stops
	d.notable['"'] = true
	return d
}

func (d *delimitedReader) Next() (*Record, error) {
	if err := d.start(); err != nil {
		return nil, err
	}
	r := &d.record
	end, quoted := d.split()
	for end+1 >= len(d.rest) && len(d.rest) <= MaxRecord+len("\r\n") && d.err == nil {
		d.more()
		end, quoted = d.split()
	}
	if err := unlessEOF(d.err); err != nil && end == len(d.rest) {
		return nil, err
	}
	if end > MaxRecord {
		return nil, recordTooLong(r.Line)
	}
	if len(r.Cells) > MaxColumns {
		return nil, tooManyColumns(r.Line)
	}
	if r.Fault != "" {
		end = lineEnd(d.rest)
	} else if quoted {
		d.line += countLineEnds(d.rest[:end])
		r.Spans = d.line > r.Line
	}
	if len(r.Cells) > 2 {
		d.width = len(r.Cells)
	} else if quoted && len(r.Cells) == 1 && r.Fault == "" && d.delimiter == ',' {
		d.unwrap()
	}
	return r, d.take(r, end)
}

// unwrap splits a record that is a whole row in quotes. Excel saves a file so
// when it has opened it expecting another delimiter.
func (d *delimitedReader) unwrap() {
	inner := newDelimitedReader(&scanner{rest: d.record.Cells[0]}, d.delimiter)
	end, _ := inner.split()
	cells := inner.record.Cells
	isRow := end == len(inner.rest) && inner.record.Fault == "" && len(cells) > 2
	if isRow && (len(cells) == d.width || d.width == 0 && d.record.Line == 1) {
		d.record.Cells, d.width = cells, len(cells)
	}
}

// split fills the record from rest, and returns where it stopped.
func (d *delimitedReader) split() (end int, quoted bool) {
	r, b := &d.record, d.rest
	r.reset(d.line)
	d.unquoted = d.unquoted[:0]
	start := 0
	// Most records hold no quote, and this loop alone splits them.
	for i, c := range b {
		if !d.notable[c] {
			continue
		}
		if c == '"' || len(r.Cells) > MaxColumns {
			break
		}
		r.Cells, start = append(r.Cells, b[start:i]), i+1
		if c == '\n' || c == '\r' {
			return i, false
		}
	}
	for end = start; len(r.Cells) <= MaxColumns; {
		start = end
		for end < len(b) && b[end] == ' ' && d.delimiter != ' ' {
			end++
		}
		if end < len(b) && b[end] == '"' {
			end, quoted = d.splitQuoted(end), true
		} else {
			end = d.nextStop(end)
			r.Cells = append(r.Cells, b[start:end])
		}
		if r.Fault != "" || end == len(b) || b[end] == '\n' || b[end] == '\r' {
			break
		}
		end++
	}
	return end, quoted
}

func (d *delimitedReader) nextStop(from int) int {
	for i, c := range d.rest[from:] {
		if d.stops[c] {
			return from + i
		}
	}
	return len(d.rest)
}

// splitQuoted adds the cell whose quote opens at start, and returns its end.
func (d *delimitedReader) splitQuoted(start int) int {
	r, b := &d.record, d.rest
	closing, doubled := start+1, false
	for {
		i := bytes.IndexByte(b[closing:], '"')
		if i < 0 {
			r.Fault = unclosedQuote
			return len(b)
		}
		closing += i
		if closing+1 == len(b) || b[closing+1] != '"' {
			break
		}
		closing, doubled = closing+2, true
	}
	end := d.nextStop(closing + 1)
	text := b[start+1 : closing]
	if tail := bytes.TrimSpace(b[closing+1 : end]); len(tail) > 0 {
		switch {
		case bytes.ContainsAny(text, "\r\n"):
			r.Fault = unclosedQuote
		case tail[len(tail)-1] == '"': // "12" cone"
			text = b[start+1 : bytes.LastIndexByte(b[:end], '"')]
		default: // "Big" cone
			text = b[start:end]
		}
	}
	if doubled {
		text = d.undouble(text)
	}
	r.Cells = append(r.Cells, text)
	return end
}

// undouble returns a copy of text with one quote for each "".
func (d *delimitedReader) undouble(text []byte) []byte {
	from := len(d.unquoted)
	for i := 0; i < len(text); i++ {
		d.unquoted = append(d.unquoted, text[i])
		if text[i] == '"' && i+1 < len(text) && text[i+1] == '"' {
			i++
		}
	}
	return d.unquoted[from:]
}
