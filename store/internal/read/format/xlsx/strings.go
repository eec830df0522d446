package xlsx

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"unicode/utf16"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/spool"
)

// sharedStrings are the texts to which a workbook's cells refer by number. They may not fit in memory.
type sharedStrings struct {
	// texts holds them end to end.
	texts spool.Buffer
	// index has an entry for each: the offsets in texts at which it starts and ends.
	index spool.Buffer
}

const (
	offsetSize = 8
	entrySize  = 2 * offsetSize
)

func (s *sharedStrings) close() {
	s.texts.Close()
	s.index.Close()
}

func (s *sharedStrings) read(archive *zip.Archive, part string) error {
	scanner, err := openXML(archive, part)
	if err != nil {
		return err
	}
	for name := range scanner.Elements() {
		if name != "si" {
			continue
		}
		if err := s.add(appendRichText(nil, scanner)); err != nil {
			return content.ReadError{Err: err}
		}
	}
	return scanner.Err()
}

func (s *sharedStrings) add(text []byte) error {
	start := uint64(s.texts.Size())
	if _, err := s.texts.Write(text); err != nil {
		return err
	}
	var entry [entrySize]byte
	binary.LittleEndian.PutUint64(entry[:], start)
	binary.LittleEndian.PutUint64(entry[offsetSize:], start+uint64(len(text)))
	_, err := s.index.Write(entry[:])
	return err
}

// appendText appends the text with a number, as a cell writes that.
func (s *sharedStrings) appendText(out []byte, number string) ([]byte, error) {
	i, err := strconv.ParseInt(number, 10, 64)
	if err != nil || i < 0 || i >= s.index.Size()/entrySize {
		return out, errors.New("a cell refers to text that the workbook lacks")
	}
	var entry [entrySize]byte
	if _, err := s.index.ReadAt(entry[:], i*entrySize); err != nil {
		return out, content.ReadError{Err: err}
	}
	start := binary.LittleEndian.Uint64(entry[:])
	end := binary.LittleEndian.Uint64(entry[offsetSize:])
	longer := record.Lengthened(out, len(out)+int(end-start))
	if _, err := s.texts.ReadAt(longer[len(out):], int64(start)); err != nil {
		return out, content.ReadError{Err: err}
	}
	return longer, nil
}

// appendRichText appends the pieces of the string element that has just started. It leaves out those in <rPh>,
// which only say how Japanese text is pronounced.
func appendRichText(out []byte, scanner *xmlscan.Scanner) []byte {
	for name := range scanner.Inside() {
		if name == "t" && scanner.Parent() != "rPh" {
			out = appendUnescaped(out, scanner)
		}
	}
	return out
}

// escapeRun matches the units of UTF-16, such as _x000D_, in which a workbook writes what XML cannot hold.
var escapeRun = lazyregexp.New(`(_x[[:xdigit:]]{4}_)+`)

// appendUnescaped appends the text of the element that has just started, with its escapes undone.
func appendUnescaped(out []byte, scanner *xmlscan.Scanner) []byte {
	start := len(out)
	out = append(out, scanner.RawText()...)
	if !bytes.Contains(out[start:], []byte("_x")) {
		return out
	}
	unescaped := escapeRun().ReplaceAllFunc(out[start:], decodeEscapeRun)
	return append(out[:start], unescaped...)
}

// decodeEscapeRun takes a whole run, since one character may be two units.
func decodeEscapeRun(run []byte) []byte {
	var units []uint16
	for escape := range slices.Chunk(run, len("_x0000_")) {
		unit, _ := strconv.ParseUint(string(bytes.Trim(escape, "_x")), 16, 16)
		units = append(units, uint16(unit))
	}
	return []byte(string(utf16.Decode(units)))
}
