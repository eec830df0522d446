package stage

import (
	"encoding/binary"

	"github.com/tally/tally/store/internal/cell"
)

// Unknown is the amount of a row whose distance is not known.
const Unknown = -1 << 31

// Row is a parsed row. Its texts are indexes into its batch's Words.
type Row struct {
	Texts  [2]uint16
	Amount int32
	Day    cell.Day
}

const (
	rowSize = 12
	// A batch ends at whichever of these it reaches first. Its bytes are those of its words.
	batchRows, batchBytes = 1<<16 - 1, 1 << 20
	// wordOverhead allows for the memory that a word takes beside its text.
	wordOverhead = 50
)

// Batch is a run of rows, with each text that they use held once.
type Batch struct {
	Words [2][]string
	Rows  []Row
	// Marks is empty if no row has one, and otherwise has an entry for each.
	Marks []Mark
}

// mark notes the mark of the row that is about to be added.
func (b *Batch) mark(m Mark) {
	if m != (Mark{}) || len(b.Marks) > 0 {
		b.Marks = append(b.Marks, make([]Mark, len(b.Rows)-len(b.Marks))...)
		b.Marks = append(b.Marks, m)
	}
}

func (b *Batch) reset() {
	*b = Batch{Words: [2][]string{b.Words[0][:0], b.Words[1][:0]}, Rows: b.Rows[:0], Marks: b.Marks[:0]}
}

func (b *Batch) encode(out []byte) []byte {
	le := binary.LittleEndian
	for _, words := range b.Words {
		out = le.AppendUint32(out, uint32(len(words)))
		for _, w := range words {
			out = append(le.AppendUint32(out, uint32(len(w))), w...)
		}
	}
	out = AppendMarks(le.AppendUint32(out, uint32(len(b.Marks))), b.Marks)
	for _, r := range b.Rows {
		out = le.AppendUint16(le.AppendUint16(out, r.Texts[0]), r.Texts[1])
		out = le.AppendUint32(le.AppendUint32(out, uint32(r.Amount)), uint32(r.Day))
	}
	return out
}

func (b *Batch) decode(in []byte) {
	le := binary.LittleEndian
	b.reset()
	for i := range b.Words {
		count := le.Uint32(in)
		for in = in[4:]; count > 0; count-- {
			end := 4 + le.Uint32(in)
			b.Words[i] = append(b.Words[i], string(in[4:end]))
			in = in[end:]
		}
	}
	marks := int(le.Uint32(in))
	for i := range marks {
		b.Marks = append(b.Marks, MarkAt(in[4:], i))
	}
	for in = in[4+marks*markSize:]; len(in) > 0; in = in[rowSize:] {
		b.Rows = append(b.Rows, Row{[2]uint16{le.Uint16(in), le.Uint16(in[2:])}, int32(le.Uint32(in[4:])), cell.Day(le.Uint32(in[8:]))})
	}
}
