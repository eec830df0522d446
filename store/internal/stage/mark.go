package stage

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

// marker reads marks. A column is -1 if the file has none.
type marker struct {
	idColumn, clockColumn int
	// mayCountRows is set if the header of the ids could as well be that of row numbers.
	mayCountRows bool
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

// read gives a row its time of day and its receipt or id.
func (m *marker) read(r *input.Record, row *parsed) {
	if row.Second == 0 && m.clockColumn >= 0 {
		row.Second = cell.Clock(cell.Trim(r.Cell(m.clockColumn)))
	}
	if m.idColumn < 0 {
		return
	}
	id := cell.Trim(r.Cell(m.idColumn))
	if n, isNumber := cell.Digits(id); !cell.IsMissing(id) && (!m.mayCountRows || !isNumber || n >= 100_000) {
		row.ref = id
	}
}

func (m *marker) isMarked(r *input.Record, moment cell.Moment) bool {
	row := parsed{Moment: moment}
	m.read(r, &row)
	return row.Second != 0 || row.ref != nil
}

func mix(h, x uint64) uint64 { return (h^h>>29)*0x9e3779b97f4a7c15 + x }
