package input

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"strconv"
	"unicode/utf16"

	"github.com/tally/tally/store/internal/spool"
)

// sharedStrings are the texts to which a workbook's cells refer by number. They may not fit in memory.
type sharedStrings struct {
	// texts holds them end to end, and spans the offsets at which each starts and ends.
	texts, spans spool.Buffer
}

const spanSize = 16

func (s *sharedStrings) close() {
	s.texts.Close()
	s.spans.Close()
}

func (s *sharedStrings) read(x *xmlReader) error {
	for name := range x.rest() {
		if name != "si" {
			continue
		}
		span := binary.LittleEndian.AppendUint64(nil, uint64(s.texts.Size()))
		_, textErr := s.texts.Write(appendRichText(nil, x))
		_, spanErr := s.spans.Write(binary.LittleEndian.AppendUint64(span, uint64(s.texts.Size())))
		if err := cmp.Or(textErr, spanErr); err != nil {
			return sourceError{err}
		}
	}
	return unlessEOF(x.err)
}

// appendText appends the shared string with an index as a cell gives it.
func (s *sharedStrings) appendText(out []byte, index string) ([]byte, error) {
	i, err := strconv.ParseInt(index, 10, 64)
	if err != nil || i < 0 || i >= s.spans.Size()/spanSize {
		return out, errors.New("a cell refers to text that the workbook lacks")
	}
	var span [spanSize]byte
	if _, err := s.spans.ReadAt(span[:], i*spanSize); err != nil {
		return out, sourceError{err}
	}
	start, end := binary.LittleEndian.Uint64(span[:]), binary.LittleEndian.Uint64(span[8:])
	longer := lengthened(out, len(out)+int(end-start))
	if _, err := s.texts.ReadAt(longer[len(out):], int64(start)); err != nil {
		return out, sourceError{err}
	}
	return longer, nil
}

// appendRichText appends the runs of the string element that has just started, without their reading aids.
func appendRichText(out []byte, x *xmlReader) []byte {
	for name := range x.inside() {
		if name == "t" && x.outer(1) != "rPh" {
			out = appendCellText(out, x)
		}
	}
	return out
}

// cellEscapes matches a workbook's way to write what XML cannot: units of UTF-16, such as _x000D_.
var cellEscapes = pattern(`(_x[[:xdigit:]]{4}_)+`)

// appendCellText appends the text of the element that has just started, with its escapes undone.
func appendCellText(out []byte, x *xmlReader) []byte {
	start := len(out)
	out = x.appendText(out)
	if !bytes.Contains(out[start:], []byte("_x")) {
		return out
	}
	return append(out[:start], cellEscapes().ReplaceAllFunc(out[start:], func(run []byte) []byte {
		var units []uint16
		for ; len(run) > 0; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(string(run[2:6]), 16, 16)
			units = append(units, uint16(unit))
		}
		return []byte(string(utf16.Decode(units)))
	})...)
}
