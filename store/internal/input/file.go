package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
)

// Options override what a file's content would decide.
type Options struct {
	Format    Format
	Encoding  encoding.Encoding
	Delimiter byte
}

// File is an input whose format is known. It can be read any number of times.
type File struct {
	Format  Format
	Gzipped bool

	source  *io.SectionReader
	options Options
	charset charset
	book    *workbook
	// surveyedView is nil until surveyed has found it.
	surveyedView *View
}

// View is one way to read a file as a table: a sheet, or a delimiter.
type View struct {
	Sheet     string
	Delimiter byte
	// Hidden is set for a sheet that its workbook does not show.
	Hidden bool
	// Named is set if the format itself names the columns. The first record then holds the names.
	Named bool
	// Parts counts the last columns that only repeat what others hold, as request.uri does.
	Parts int
	// UTC lists the columns whose times are in UTC without saying so.
	UTC []int
	// From1904 is set if the view's serial dates count from 1904.
	From1904 bool
	// Open starts at the first record.
	Open func() (Reader, error)
}

// Open tells the format of source. The File must be closed.
func Open(source *io.SectionReader, options Options) (*File, error) {
	f := &File{Format: options.Format, source: source, options: options}
	head, err := f.head(f.unpacked)
	f.Gzipped = bytes.HasPrefix(head, []byte("\x1f\x8b"))
	if f.Gzipped {
		head, err = f.head(f.unpacked)
	}
	if err != nil {
		return nil, err
	}
	if err := refuseOtherBinary(head); err != nil {
		return nil, err
	}
	if f.Format == XLSX || f.Format == "" && bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		f.Format = XLSX
		f.book, err = openWorkbook(f)
		return f, err
	}
	if err := refuseForeign(head); err != nil {
		return nil, err
	}
	f.charset = charsetOfHead(head, options.Encoding)
	head, err = f.head(f.text)
	if err != nil {
		return nil, err
	}
	if err := refuseOtherText(head); err != nil {
		return nil, err
	}
	if f.Format == "" {
		f.Format, err = f.detect()
	}
	return f, err
}

// Close frees what the file holds. It does not close the source.
func (f *File) Close() {
	if f.book != nil {
		f.book.close()
	}
}

// Views returns the ways to read the file, the likeliest first.
func (f *File) Views() ([]View, error) {
	for _, entry := range formatTable {
		if entry.format == f.Format {
			return entry.views(f)
		}
	}
	return nil, fmt.Errorf("no format is called %q", f.Format)
}

// Find returns the first record that is wanted, as written, if there is one.
func (f *File) Find(wanted func(*Record) bool) ([]byte, error) {
	views, err := f.Views()
	if err != nil || f.Format == XLSX {
		return nil, err
	}
	reader, err := views[0].Open()
	for err == nil {
		var r *Record
		r, err = reader.Next()
		if err == nil && wanted(r) {
			return r.Raw, nil
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return nil, err
}

// head returns the first 4 KiB of what open gives.
func (f *File) head(open func() (io.Reader, error)) ([]byte, error) {
	r, err := open()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, 4096))
}

// unpacked returns the content from its start, without its gzip.
func (f *File) unpacked() (io.Reader, error) {
	r := io.Reader(io.NewSectionReader(checkedSource{f.source}, 0, f.source.Size()))
	if !f.Gzipped {
		return r, nil
	}
	return gunzip(r)
}

// checkedSource makes every failure to read a sourceError, an early end included.
type checkedSource struct{ *io.SectionReader }

func (s checkedSource) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.SectionReader.ReadAt(p, offset)
	switch {
	case err == nil:
	case !errors.Is(err, io.EOF):
		err = sourceError{err}
	case offset >= 0 && offset+int64(n) < s.Size():
		err = sourceError{errors.New("the file shrank while it was being read")}
	}
	return n, err
}

// Unpack returns a source's bytes, without their gzip if they have one.
func Unpack(source *io.SectionReader) (io.Reader, error) {
	f := &File{source: source}
	head, err := f.head(f.unpacked)
	if err != nil {
		return nil, err
	}
	f.Gzipped = bytes.HasPrefix(head, []byte("\x1f\x8b"))
	return f.unpacked()
}
