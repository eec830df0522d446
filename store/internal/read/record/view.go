package record

import (
	"errors"
	"io"
)

// Reader yields records in file order, and then io.EOF.
type Reader interface {
	Next() (*Record, error)
}

// ReaderFunc makes a Reader of a function.
type ReaderFunc func() (*Record, error)

// Next calls the function.
func (next ReaderFunc) Next() (*Record, error) { return next() }

// UnlessEOF returns nil for the end of the input, and any other error as it is.
func UnlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// View is one table that a file can be read as: one of its sheets, or its text split at one delimiter.
type View struct {
	Sheet     string
	Delimiter byte
	// Hidden is set for a sheet that its workbook does not show.
	Hidden bool
	// Named is set if the format itself names the columns. The first record then holds the names.
	Named bool
	// Parts counts the last columns, which only repeat a part of another, as request.uri does of request.
	Parts int
	// UTC lists the columns whose times are in UTC without saying so.
	UTC []int
	// MixesClocks is set if some records have HasLocalTime, and others do not.
	MixesClocks bool
	// From1904 is set if the view's serial dates count from 1904.
	From1904 bool
	// Open starts at the first record.
	Open func() (Reader, error)
}

// NamedView returns a view that yields a record of the names, and then the records of a Reader that open returns.
func NamedView(names []string, open func() Reader) View {
	return View{Named: true, Open: func() (Reader, error) { return withHeader(names, open()), nil }}
}

func withHeader(names []string, records Reader) Reader {
	header := &Record{}
	for _, name := range names {
		header.Cells = append(header.Cells, []byte(name))
	}
	isPastHeader := false
	return ReaderFunc(func() (*Record, error) {
		if isPastHeader {
			return records.Next()
		}
		isPastHeader = true
		return header, nil
	})
}

// OpenNamed returns the column names of a Named view, and its other records.
func (v View) OpenNamed() (names []string, records Reader, err error) {
	records, err = v.Open()
	if err != nil {
		return nil, nil, err
	}
	header, err := records.Next()
	if err != nil {
		return nil, nil, err
	}
	for _, name := range header.Cells {
		names = append(names, string(name))
	}
	return names, records, nil
}
