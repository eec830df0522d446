// Package input turns bytes into records with a position. It knows formats,
// encodings and dialects, and nothing of what the records mean.
//
// Open tells a file's format, and File.Views gives the ways to read it. format.go
// lists the formats, and the files of each start with its name.
package input

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/internal/spool"
)

// Options override what a file's content would decide.
type Options struct {
	Format    Format
	Encoding  encoding.Encoding
	Delimiter byte
	LogFormat *LogFormat
}

// File is an input whose format is known. It can be read any number of times.
type File struct {
	Format  Format
	Gzipped bool
	// Member is the file's name in the zip archive that it is from, if any.
	Member string

	options Options
	content opener
	// encoding is nil for UTF-8.
	encoding encoding.Encoding
	archive  *archive
	// inflated holds an archive that came packed, since its parts are read out of order.
	inflated spool.Buffer
	strings  sharedStrings
	// tracks are the members of a zip archive that Pick chose.
	tracks   []*zip.File
	views    []View
	viewsErr error
}

// opener starts at the first of some bytes.
type opener func() (io.Reader, error)

// Open tells the format of source. The File must be closed.
func Open(source *io.SectionReader, options Options) (*File, error) {
	return open(fromStart(source), options, "")
}

func open(stored opener, options Options, member string) (*File, error) {
	f := &File{Format: options.Format, Member: member, options: options}
	var err error
	f.content, f.Gzipped, err = stored.withoutGzip()
	if err == nil {
		err = f.identify()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close frees what the file holds. It does not close the source.
func (f *File) Close() {
	f.inflated.Close()
	f.strings.close()
}

// Unpack returns a source's bytes, without their gzip if they have one.
func Unpack(source *io.SectionReader) (io.Reader, error) {
	content, _, err := fromStart(source).withoutGzip()
	if err != nil {
		return nil, err
	}
	return content()
}

func fromStart(source *io.SectionReader) opener {
	return func() (io.Reader, error) { return io.NewSectionReader(checkedSource{source}, 0, source.Size()), nil }
}

// head returns the first 4 KiB.
func (open opener) head() ([]byte, error) {
	r, err := open()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, 4096))
}

// withoutGzip returns what the bytes unpack to, or else the bytes themselves.
func (open opener) withoutGzip() (content opener, gzipped bool, err error) {
	head, err := open.head()
	if !bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		return open, false, err
	}
	return func() (io.Reader, error) {
		packed, err := open()
		if err != nil {
			return nil, err
		}
		return gunzip(packed)
	}, true, err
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
