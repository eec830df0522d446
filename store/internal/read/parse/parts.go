package parse

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/read/subtotals"
	"github.com/tally/tally/store/internal/tables"
)

// This file makes several sales of one record, for --across and --split.

// part is one of the flavors of a record. Only --across gives it scoops of its own, in thousandths.
type part struct {
	flavor *checked.Entry
	scoops int64
}

// splitStep makes a part of each flavor in a record's cell.
func splitStep(f *tables.Field, origin *columns.Origin, between string) step {
	flavors := NewWords(f, nil)
	separator := []byte(between)
	return func(r *record.Record, row *row, _ *checked.Value) error {
		text, err := plainValue(origin, r)
		if err != nil {
			return err
		}
		row.parts = row.parts[:0]
		for name := range bytes.SplitSeq(text, separator) {
			name = cell.Trim(name)
			if len(name) == 0 {
				continue
			}
			flavor, err := flavors.Parse(name)
			if err != nil {
				return err
			}
			row.parts = append(row.parts, part{flavor: &flavor.Entry})
		}
		if len(row.parts) == 0 {
			return cell.ErrBlank
		}
		return nil
	}
}

// acrossFlavorsStep makes a part of each column of --across that a record fills, with its header for the flavor.
// It takes any column of totals out of the table's origin of scoops.
func acrossFlavorsStep(table *columns.Table, f *tables.Field) step {
	counts := table.Origin("scoops")
	holdsTotals := func(column int) bool { return subtotals.IsBareLabel(table.Header[column]) }
	counts.Columns = slices.DeleteFunc(counts.Columns, holdsTotals)
	counts.Description = strings.Join(table.Labels(counts.Columns), ", ")
	table.Origin("flavor").Description = "the header of each count"
	flavors := NewWords(f, nil)
	return func(r *record.Record, row *row, _ *checked.Value) error {
		row.parts = row.parts[:0]
		for _, column := range counts.Columns {
			if notation.IsMissing(cell.Trim(r.Cell(column))) {
				continue
			}
			flavor, err := flavors.Parse([]byte(table.Header[column]))
			if err != nil {
				return err
			}
			row.parts = append(row.parts, part{flavor: &flavor.Entry})
		}
		return nil
	}
}

// acrossCountsStep gives each part of acrossFlavorsStep the count in its column, and the row their sum.
func acrossCountsStep(table *columns.Table, numbers *notation.Numbers) step {
	counts := table.Origin("scoops")
	return func(r *record.Record, row *row, value *checked.Value) error {
		next := 0
		row.written = 0
		for _, column := range counts.Columns {
			count, isGiven, err := readOptionalScoops(r, column, numbers, row)
			if err != nil {
				return fmt.Errorf("%w, under %s", err, table.Label(column))
			}
			if isGiven {
				row.parts[next].scoops = row.signed(count)
				row.written += count
				next++
			}
		}
		row.stored = row.signed(row.written)
		value.Number = row.stored
		return nil
	}
}

// partWriter writes a sale for each part of a row. Under --split each has the row's scoops and an equal share of its
// money. Under --across the money is shared by scoops. The odd cents go to the first.
type partWriter struct {
	isAcross bool
	// These are the places of the fields that differ between the parts.
	flavor, scoops, cents int
}

func newPartWriter(fields []tables.Field, isAcross bool) *partWriter {
	return &partWriter{
		isAcross: isAcross,
		flavor:   tables.IndexOf(fields, tables.What),
		scoops:   tables.IndexOf(fields, tables.HowMuch),
		cents:    tables.IndexOf(fields, tables.Detail),
	}
}

func (p *partWriter) write(w *checked.Writer, line int, row *row) error {
	cents := row.values[p.cents].Number
	odd := cents
	for _, one := range row.parts {
		odd -= p.share(cents, one, row)
	}
	for _, one := range row.parts {
		row.values[p.flavor].Entry = one.flavor
		if p.isAcross {
			row.values[p.scoops].Number = one.scoops
		}
		if cents != checked.Null {
			row.values[p.cents].Number = p.share(cents, one, row) + odd
			odd = 0
		}
		if err := w.Add(line, row.values); err != nil {
			return err
		}
	}
	return nil
}

// share returns one part's share of a row's cents, rounded towards zero.
func (p *partWriter) share(cents int64, one part, row *row) int64 {
	if !p.isAcross || row.stored == 0 {
		return cents / int64(len(row.parts))
	}
	if max(cents, -cents, one.scoops, -one.scoops) <= math.MaxInt32 {
		return cents * one.scoops / row.stored
	}
	// The product may not fit in 64 bits.
	product := new(big.Int).Mul(big.NewInt(cents), big.NewInt(one.scoops))
	return product.Quo(product, big.NewInt(row.stored)).Int64()
}
