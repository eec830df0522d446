package read

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/till"
	"github.com/tally/tally/store/internal/tables"
)

// This file makes several sales of one record, for --across and --split.

// part is one of the flavors of a record.
type part struct {
	flavor *checked.Word
	scoops int64
}

// flavorsStep lists the flavors of a record: those in its cell, or one for each column that --across names.
func (p *parser) flavorsStep(f *tables.Field, origin *columns.Origin) step {
	l := &lexicon{field: f}
	add := func(name []byte) error {
		w, err := l.parse(name)
		if err == nil {
			p.parts = append(p.parts, part{flavor: &w.Word})
		}
		return err
	}
	if p.Across != "" {
		counts := p.table.Origin("scoops")
		counts.Columns = slices.DeleteFunc(counts.Columns, func(column int) bool { return till.HeadsTotal(p.table.Header[column]) })
		origin.Told, counts.Told = "the header of each count", strings.Join(p.table.Labels(counts.Columns), ", ")
		return func(r *input.Record, _ *checked.Value) (err error) {
			p.parts = p.parts[:0]
			for _, column := range counts.Columns {
				if err == nil && !cell.IsMissing(cell.Trim(r.Cell(column))) {
					err = add([]byte(p.table.Header[column]))
				}
			}
			return err
		}
	}
	separator := []byte(p.Split)
	return func(r *input.Record, _ *checked.Value) error {
		p.parts = p.parts[:0]
		text, err := plainValue(origin, r)
		for name := range bytes.SplitSeq(text, separator) {
			if name = cell.Trim(name); err == nil && len(name) > 0 {
				err = add(name)
			}
		}
		if err == nil && len(p.parts) == 0 {
			return cell.ErrBlank
		}
		return err
	}
}

// readAcross gives each part the count in its column, and returns their sum.
func (p *parser) readAcross(r *input.Record, origin *columns.Origin) (sum int64, err error) {
	parts := p.parts
	for _, column := range origin.Columns {
		count, isGiven, err := p.readCell(r, column)
		if err != nil {
			return 0, fmt.Errorf("%w, under %s", err, p.table.Label(column))
		}
		if isGiven {
			parts[0].scoops, parts, sum = p.signed(count), parts[1:], sum+count
		}
	}
	return sum, nil
}

// writeParts stages a sale for each part. Under --split each has the record's scoops and an equal share
// of its money, with the odd cents to the first. Under --across the money is shared by scoops.
func (p *parser) writeParts(w *checked.Writer, line int) error {
	at := func(role tables.Role) *checked.Value { return &p.row[tables.IndexOf(p.fields, role)] }
	flavor, scoops, cents := at(tables.What), at(tables.HowMuch), at(tables.Detail)
	money := cents.N
	share := func(one part) int64 {
		if p.Across == "" || p.amount == 0 {
			return money / int64(len(p.parts))
		}
		return money/p.amount*one.scoops + money%p.amount*one.scoops/p.amount
	}
	odd := money
	for _, one := range p.parts {
		odd -= share(one)
	}
	for _, one := range p.parts {
		if flavor.Word = one.flavor; p.Across != "" {
			scoops.N = one.scoops
		}
		if money != checked.Null {
			cents.N, odd = share(one)+odd, 0
		}
		if err := w.Add(line, p.row); err != nil {
			return err
		}
	}
	return nil
}
