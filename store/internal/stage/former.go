package stage

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/input"
)

// formerReading reads a log's amount and date as the first release did, which knew only the core
// headers. That gives each record the hash that a database of format 5 holds for it. It does not
// bring back records that are now passed over: overlap/misread.go says how such files are known.
type formerReading struct {
	rows         *columns.Rows
	amount, date columns.Source
	// gained and lost are the columns that only now, or only then, fill a field.
	gained, lost []seededColumn
	// distances is nil unless the release took them from another column, or missed their column of units.
	distances      *distances
	distanceColumn int
	scratch        []byte
}

type seededColumn struct {
	column int
	seed   uint64
}

// formerValues are what format 5 stored of a row, besides its texts.
type formerValues struct {
	amount int64
	cell.Moment
}

func (f *formerValues) value(texts [2]*word) uint64 {
	return mix(mix(startValue(f.amount, f.Day), texts[0].value), texts[1].value)
}

// formerUnitHeaders are the headers of units that format 5 knew.
var formerUnitHeaders = []string{"unit", "units", "distanceunit", "distanceunits", "ед", "единица", "едизм"}

// newFormerReading returns nil if both readings are the same. Otherwise it has the parser's rows keep former hashes.
func newFormerReading(p *parser, options Options) *formerReading {
	if p.target.IsCatalogue() {
		return nil
	}
	rows := p.rows
	f := &formerReading{rows: rows, amount: rows.Sources[p.amountField], date: rows.Sources[p.dateField]}
	for _, s := range []columns.Source{f.amount, f.date} {
		if s.Displaced {
			f.gained = f.appendSeeded(f.gained, s.Columns)
			f.lost = f.appendSeeded(f.lost, s.Core)
		}
	}
	unitIsNew := p.unitColumn >= 0 && !slices.Contains(formerUnitHeaders, rows.ColumnKey(p.unitColumn))
	from := f.amount.Columns
	if f.amount.Displaced {
		from = f.amount.Core
	}
	if p.target.Amount.IsDistance && len(from) == 1 && (f.amount.Displaced || unitIsNew) {
		numbers := p.numbers
		d := newDistances(&numbers, columns.Source{Note: f.amount.Note}, options)
		f.distances, f.distanceColumn = &d, from[0]
	}
	if len(f.gained) == 0 && f.distances == nil {
		return nil
	}
	p.batcher.rows.hasFormer = true
	return f
}

func (f *formerReading) appendSeeded(out []seededColumn, list []int) []seededColumn {
	for _, column := range list {
		out = append(out, seededColumn{column, xxh3.HashString(f.rows.ColumnKey(column))})
	}
	return out
}

// read adds the former reading to a row that has been parsed and hashed.
func (f *formerReading) read(r *input.Record, row *parsed) {
	former := &formerValues{int64(row.amount), row.Moment}
	if f.date.Displaced {
		former.Moment = cell.Moment{}
	}
	if f.distances != nil {
		// A row that was bad then has no hash to match.
		former.amount, _ = f.distances.read(r.Line, cell.Trim(r.Cell(f.distanceColumn)), r.Kind(f.distanceColumn), 0, row.texts[1])
	} else if f.amount.Displaced {
		former.amount = 1
	}
	row.former = former
	// A column that fills no field is hashed among the others.
	row.toFormer += f.hash(r, f.gained) - f.hash(r, f.lost)
}

func (f *formerReading) hash(r *input.Record, list []seededColumn) (sum uint64) {
	for _, c := range list {
		if value := cell.Trim(r.Cell(c.column)); len(value) > 0 {
			f.scratch = cell.AppendFormer(f.scratch[:0], value)
			sum += mix(c.seed, xxh3.Hash(f.scratch))
		}
	}
	return sum
}
