package input

import "bytes"

// fieldsReader splits lines on spaces and tabs. It reads a counted file,
// whose counts only the caller can make sense of.
type fieldsReader struct {
	*scanner
	record Record
}

func (f *File) openCounted() (Reader, error) {
	s, err := f.scan()
	return &fieldsReader{scanner: s}, err
}

func (c *fieldsReader) Next() (*Record, error) {
	r := &c.record
	if err := c.nextLine(r); err != nil {
		return nil, err
	}
	for field := range bytes.FieldsFuncSeq(r.Raw, func(r rune) bool { return r == ' ' || r == '\t' }) {
		r.Cells = append(r.Cells, field)
		if len(r.Cells) > MaxColumns {
			return nil, tooManyColumns(r.Line)
		}
	}
	return r, nil
}
