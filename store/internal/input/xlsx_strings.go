package input

import (
	"encoding/binary"
	"encoding/xml"
	"errors"

	"github.com/tally/tally/store/internal/spool"
)

// sharedStrings are the texts to which a workbook's cells refer by number. They may not fit in memory.
type sharedStrings struct {
	// texts holds them end to end, and ends the offset at which each ends, in 8 bytes.
	texts, ends spool.Buffer
}

func (s *sharedStrings) close() {
	s.texts.Close()
	s.ends.Close()
}

// add takes an element of the part that lists the strings.
func (s *sharedStrings) add(p *xmlPart, e xml.StartElement) error {
	if e.Name.Local != "si" {
		return nil
	}
	text, err := p.richText(nil)
	if err != nil {
		return err
	}
	_, err = s.texts.Write(text)
	if err == nil {
		_, err = s.ends.Write(binary.LittleEndian.AppendUint64(nil, uint64(s.texts.Size())))
	}
	if err != nil {
		return sourceError{err}
	}
	return nil
}

// appendText appends the shared string with an index.
func (s *sharedStrings) appendText(out []byte, index int64) ([]byte, error) {
	if index >= s.ends.Size()/8 {
		return nil, errors.New("a cell refers to text that the workbook lacks")
	}
	var ends [16]byte
	into, from := ends[:], index*8-8
	if index == 0 {
		into, from = ends[8:], 0
	}
	_, err := s.ends.ReadAt(into, from)
	if err == nil {
		start, end := binary.LittleEndian.Uint64(ends[:]), binary.LittleEndian.Uint64(ends[8:])
		out = append(out, make([]byte, end-start)...)
		_, err = s.texts.ReadAt(out[len(out)-int(end-start):], int64(start))
	}
	if err != nil {
		return nil, sourceError{err}
	}
	return out, nil
}
