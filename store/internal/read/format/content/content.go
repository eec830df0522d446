// Package content is what every format starts from: a file's bytes, which can be read any number of times.
//
// It takes a section of a file, and gives an Opener for its bytes or a Text for them as UTF-8. Start with Opener.
// errors.go has the errors that tell a damaged or unsupported file from a failure to read it.
package content

import (
	"errors"
	"io"
)

// HeadSize is how many of a file's first bytes are looked at to tell its format and encoding.
// It leaves room for an XML declaration and some comments before the first element.
const HeadSize = 4 << 10

// Opener starts at the first byte of some content, each time that it is called.
type Opener func() (io.Reader, error)

// Of returns the Opener of a section. Each reader that it opens is one that Checked returns.
func Of(section *io.SectionReader) Opener {
	return func() (io.Reader, error) { return Checked(section), nil }
}

// Head returns the first HeadSize bytes, or all of them if there are fewer.
func (open Opener) Head() ([]byte, error) {
	r, err := open()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, HeadSize))
}

// Checked returns a reader of the whole section that gives a ReadError for every failure, an early end included.
func Checked(section *io.SectionReader) *io.SectionReader {
	return io.NewSectionReader(checkedSection{section}, 0, section.Size())
}

type checkedSection struct{ section *io.SectionReader }

func (c checkedSection) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.section.ReadAt(p, offset)
	if err == nil {
		return n, nil
	}
	if !errors.Is(err, io.EOF) {
		return n, ReadError{err}
	}
	if offset >= 0 && offset+int64(n) < c.section.Size() {
		return n, ReadError{errors.New("the file shrank while it was being read")}
	}
	return n, err
}
