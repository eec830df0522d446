package input

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
)

// gunzipped reads the members of a gzip file one after another. Unlike
// compress/gzip it allows zeros after each, which tapes and block copies add.
type gunzipped struct {
	packed *bufio.Reader
	member *gzip.Reader
	ended  bool
}

func gunzip(r io.Reader) (io.Reader, error) {
	g := &gunzipped{packed: bufio.NewReaderSize(r, 64<<10), member: new(gzip.Reader)}
	return g, damaged("gzip", g.nextMember())
}

func (g *gunzipped) Read(p []byte) (int, error) {
	for !g.ended {
		n, err := g.member.Read(p)
		if errors.Is(err, io.EOF) {
			err = g.nextMember()
		}
		if err != nil || n > 0 || len(p) == 0 {
			return n, damaged("gzip", err)
		}
	}
	return 0, io.EOF
}

func (g *gunzipped) nextMember() error {
	c, err := g.packed.ReadByte()
	for err == nil && c == 0 {
		c, err = g.packed.ReadByte()
	}
	if err != nil {
		g.ended = true
		return unlessEOF(err)
	}
	_ = g.packed.UnreadByte()
	err = g.member.Reset(g.packed)
	g.member.Multistream(false)
	return err
}
