package checked

import "encoding/binary"

// An encoded batch is a series of sections, each of which is its length as a varint and then its bytes:
//
//	the rows' lines, as numbers
//	for each column:
//		its values, as numbers
//		the length of each text in its dictionary, as varints
//		those texts, end to end
//
// A section of numbers has a varint for each: nullCode, or else the code of its difference from the number before. Rows
// mostly resemble the one above, so most numbers take one byte. A section is empty if all its numbers are Null.

const nullCode = 0

// encodeDifference gives small differences small codes: 0, -1, 1 and -2 become 1, 2, 3 and 4. This is the zigzag
// encoding, moved up by one to leave room for nullCode.
func encodeDifference(difference int64) uint64 {
	zigzag := uint64((difference << 1) ^ (difference >> 63))
	return zigzag + 1
}

func decodeDifference(code uint64) int64 {
	zigzag := code - 1
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// numberEncoder builds a section of numbers.
type numberEncoder struct {
	encoded []byte
	// last is the latest number that was not Null, if hasValue is set.
	last     int64
	hasValue bool
}

func (e *numberEncoder) add(value int64) {
	if value == Null {
		e.encoded = append(e.encoded, nullCode)
		return
	}
	e.encoded = binary.AppendUvarint(e.encoded, encodeDifference(value-e.last))
	e.last = value
	e.hasValue = true
}

// flushTo appends the section to a batch's bytes, and starts a new one.
func (e *numberEncoder) flushTo(batch []byte) []byte {
	if !e.hasValue {
		e.encoded = e.encoded[:0]
	}
	batch = appendSection(batch, e.encoded)
	*e = numberEncoder{encoded: e.encoded[:0]}
	return batch
}

// dictionaryEncoder builds the two sections of a column's dictionary.
type dictionaryEncoder struct {
	count   int64
	lengths []byte
	texts   []byte
}

// addText appends a text to a dictionary, and returns its index there.
func addText[T string | []byte](e *dictionaryEncoder, text T) int64 {
	e.lengths = binary.AppendUvarint(e.lengths, uint64(len(text)))
	e.texts = append(e.texts, text...)
	e.count++
	return e.count - 1
}

// flushTo appends the sections to a batch's bytes, and starts a new dictionary.
func (e *dictionaryEncoder) flushTo(batch []byte) []byte {
	batch = appendSection(batch, e.lengths)
	batch = appendSection(batch, e.texts)
	*e = dictionaryEncoder{lengths: e.lengths[:0], texts: e.texts[:0]}
	return batch
}

func appendSection(batch, section []byte) []byte {
	batch = binary.AppendUvarint(batch, uint64(len(section)))
	return append(batch, section...)
}

func cutSection(batch []byte) (section, rest []byte) {
	length, width := binary.Uvarint(batch)
	batch = batch[width:]
	return batch[:length], batch[length:]
}

// decodeBatch fills the lines and columns of a batch. It reuses their memory.
func decodeBatch(b *Batch, encoded []byte) {
	lines, encoded := cutSection(encoded)
	b.Lines = decodeNumbers(b.Lines[:0], lines)
	for i := range b.Columns {
		var values, lengths, texts []byte
		values, encoded = cutSection(encoded)
		lengths, encoded = cutSection(encoded)
		texts, encoded = cutSection(encoded)
		c := &b.Columns[i]
		c.Values = decodeNumbers(c.Values[:0], values)
		c.Dictionary = decodeDictionary(c.Dictionary[:0], lengths, string(texts))
	}
}

// decodeNumbers appends the numbers of a section to values.
func decodeNumbers(values []int64, section []byte) []int64 {
	// A varint has this bit set in each byte but its last.
	const hasMoreBytes = 0x80
	var last int64
	for len(section) > 0 {
		// Most codes are one byte, and reading those here is quicker than the call.
		code, width := uint64(section[0]), 1
		if code&hasMoreBytes != 0 {
			code, width = binary.Uvarint(section)
		}
		section = section[width:]
		if code == nullCode {
			values = append(values, Null)
			continue
		}
		last += decodeDifference(code)
		values = append(values, last)
	}
	return values
}

// decodeDictionary cuts texts into pieces of some lengths, and appends those to a dictionary.
func decodeDictionary(dictionary []string, lengths []byte, texts string) []string {
	for len(lengths) > 0 {
		length, width := binary.Uvarint(lengths)
		lengths = lengths[width:]
		dictionary = append(dictionary, texts[:length])
		texts = texts[length:]
	}
	return dictionary
}
