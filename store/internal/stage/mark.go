package stage

import (
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

// Mark is what tells a record from others with the same stored values. Either part is 0 if the record lacks it.
type Mark struct {
	// Second is the time of day.
	Second int32
	// ID is a hash of the receipt's number, or the workout's or visit's.
	ID uint32
}

// markSize is the length of a Mark as bytes. These are stored, so their form cannot change.
const markSize = 8

// AppendMarks appends marks as bytes.
func AppendMarks(out []byte, marks []Mark) []byte {
	for _, m := range marks {
		out = binary.LittleEndian.AppendUint32(out, uint32(m.Second))
		out = binary.LittleEndian.AppendUint32(out, m.ID)
	}
	return out
}

// MarkAt returns one of the marks in some bytes, or the zero Mark past their end.
func MarkAt(marks []byte, i int) Mark {
	if (i+1)*markSize > len(marks) {
		return Mark{}
	}
	return Mark{int32(binary.LittleEndian.Uint32(marks[i*markSize:])), binary.LittleEndian.Uint32(marks[i*markSize+4:])}
}

// marker reads marks. A column is -1 if the file has none.
type marker struct {
	idColumn, clockColumn int
	// mayCountRows is set if the header of the ids could as well be that of row numbers.
	mayCountRows bool
	scratch      []byte
}

func newMarker(table *columns.Table, target *dataset.Table) marker {
	m := marker{idColumn: -1, clockColumn: -1}
	best := dataset.NoID
	for _, column := range table.Others {
		key := table.ColumnKey(column)
		if rank := dataset.RankID(key); rank > best {
			best, m.idColumn = rank, column
		}
		if slices.Contains(dataset.ClockHeaders, key) {
			m.clockColumn = column
		}
	}
	if ids := idColumns(table, target); len(ids) == 1 {
		best, m.idColumn = dataset.VagueID, ids[0]
	}
	m.mayCountRows = best == dataset.VagueID
	return m
}

// idColumns returns the columns of a stored id, such as visit_id, if the table has one.
func idColumns(table *columns.Table, target *dataset.Table) []int {
	if last := len(target.Texts) - 1; target.Texts[last].IsFree {
		return table.Sources[last].Columns
	}
	return nil
}

// read returns a record's mark, given the time of day in its date.
func (m *marker) read(r *input.Record, second int32) Mark {
	mark := Mark{Second: second}
	if second == 0 && m.clockColumn >= 0 {
		mark.Second = cell.Clock(cell.Trim(r.Cell(m.clockColumn)))
	}
	if m.idColumn < 0 {
		return mark
	}
	id := cell.Trim(r.Cell(m.idColumn))
	n, isNumber := cell.Digits(id)
	if cell.IsMissing(id) || m.mayCountRows && isNumber && n < 100_000 {
		return mark
	}
	if isNumber {
		m.scratch = binary.LittleEndian.AppendUint64(m.scratch[:0], uint64(n))
		id = m.scratch
	}
	mark.ID = max(uint32(xxh3.Hash(id)), 1)
	return mark
}
