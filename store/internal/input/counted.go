package input

import "bytes"

// countedReader splits lines on spaces and tabs. What the counts count is the
// business of the table.
type countedReader struct {
	*scanner
	record Record
}

func (f *File) openCounted() (Reader, error) {
	s, err := f.scan()
	return &countedReader{scanner: s}, err
}

func (c *countedReader) Next() (*Record, error) {
	r := &c.record
	if err := c.nextLine(r); err != nil {
		return nil, err
	}
	for field := range bytes.FieldsFuncSeq(r.Raw, func(r rune) bool { return r == ' ' || r == '\t' }) {
		if r.Cells = append(r.Cells, field); len(r.Cells) > MaxColumns {
			return nil, tooManyColumns(r.Line)
		}
	}
	return r, nil
}
