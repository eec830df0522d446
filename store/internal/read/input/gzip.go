package input

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/record"
)

const (
	gzipSignature  = "\x1f\x8b"
	gzipBufferSize = 64 << 10
)

// Unpack returns a file's bytes, without their gzip if they have one.
func Unpack(section *io.SectionReader) (io.Reader, error) {
	unpacked, _, err := withoutGzip(content.Of(section))
	if err != nil {
		return nil, err
	}
	return unpacked()
}

// withoutGzip returns what a gzip file unpacks to, and any other file as it is.
func withoutGzip(stored content.Opener) (unpacked content.Opener, isGzipped bool, err error) {
	head, err := stored.Head()
	if err != nil {
		return nil, false, err
	}
	if !bytes.HasPrefix(head, []byte(gzipSignature)) {
		return stored, false, nil
	}
	return func() (io.Reader, error) { return openGzip(stored) }, true, nil
}

// gzipStreams reads the streams of a gzip file one after another. Unlike compress/gzip it allows zeros after each,
// which tapes and block copies add.
type gzipStreams struct {
	packed   *bufio.Reader
	current  gzip.Reader
	hasEnded bool
}

func openGzip(stored content.Opener) (io.Reader, error) {
	packed, err := stored()
	if err != nil {
		return nil, err
	}
	g := &gzipStreams{packed: bufio.NewReaderSize(packed, gzipBufferSize)}
	if err := g.startNext(); err != nil {
		return nil, content.Damaged("gzip", err)
	}
	return g, nil
}

func (g *gzipStreams) Read(p []byte) (int, error) {
	for !g.hasEnded {
		n, err := g.current.Read(p)
		if errors.Is(err, io.EOF) {
			err = g.startNext()
		}
		if err != nil || n > 0 || len(p) == 0 {
			return n, content.Damaged("gzip", err)
		}
	}
	return 0, io.EOF
}

// startNext starts on the next stream, or sets hasEnded.
func (g *gzipStreams) startNext() error {
	if err := skipZeros(g.packed); err != nil {
		g.hasEnded = true
		return record.UnlessEOF(err)
	}
	err := g.current.Reset(g.packed)
	g.current.Multistream(false)
	return err
}

// skipZeros stops before the next byte that is not 0, or returns io.EOF.
func skipZeros(r *bufio.Reader) error {
	for {
		c, err := r.ReadByte()
		if err != nil {
			return err
		}
		if c != 0 {
			return r.UnreadByte()
		}
	}
}
