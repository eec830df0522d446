package input

import "bytes"

// countedViews splits lines on spaces and tabs. Only the caller can make sense of the counts.
func (f *File) countedViews() ([]View, error) {
	return []View{{Open: func() (Reader, error) {
		s, r := f.scan(), new(Record)
		return readerFunc(func() (*Record, error) {
			if err := s.nextLine(r); err != nil {
				return nil, err
			}
			if r.Fault != "" {
				return nil, recordTooLong(r.Line)
			}
			for field := range bytes.FieldsFuncSeq(r.Raw, func(c rune) bool { return c == ' ' || c == '\t' }) {
				r.Cells = append(r.Cells, field)
			}
			return r, nil
		}), nil
	}}}, nil
}
