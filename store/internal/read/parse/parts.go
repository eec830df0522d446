package parse

import (
	"bytes"
	"math"
	"math/big"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/tables"
)

// This file writes several rows for one record, under --across and --split.

// part is one of the rows of a record.
type part struct {
	// name is its flavor or type. It is nil if the parts differ in their day instead.
	name *checked.Entry
	day  cell.Day
	// amount is set only by --across. Scoops are in thousandths.
	amount int64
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
			row.parts = append(row.parts, part{name: &flavor.Entry})
		}
		if len(row.parts) == 0 {
			return cell.ErrBlank
		}
		return nil
	}
}

// partWriter writes each part of a record. Under --split each has the row's scoops and an equal share of its
// money. Under --across the money is shared by scoops. The odd cents go to the first.
type partWriter struct {
	isAcross bool
	// These are the places of the fields that differ between the parts.
	name, day, amount, detail int
	// sharesDetail is set if the detail is money. A duration cannot be shared.
	sharesDetail bool
}

func newPartWriter(fields []tables.Field, isAcross bool) *partWriter {
	detail := tables.IndexOf(fields, tables.Detail)
	return &partWriter{
		isAcross:     isAcross,
		name:         tables.IndexOf(fields, tables.What),
		day:          tables.IndexOf(fields, tables.When),
		amount:       tables.IndexOf(fields, tables.HowMuch),
		detail:       detail,
		sharesDetail: detail >= 0 && fields[detail].Column == "cents",
	}
}

func (p *partWriter) write(w *checked.Writer, line int, row *row) error {
	cents := int64(checked.Null)
	if p.sharesDetail {
		cents = row.values[p.detail].Number
	} else if p.detail >= 0 && len(row.parts) > 1 {
		row.values[p.detail].Number = checked.Null
	}
	odd := cents
	for _, one := range row.parts {
		odd -= p.share(cents, one, row)
	}
	for _, one := range row.parts {
		if one.name != nil {
			row.values[p.name].Entry = one.name
		} else {
			row.values[p.day].Number = int64(one.day)
		}
		if p.isAcross {
			row.values[p.amount].Number = one.amount
		}
		if cents != checked.Null {
			row.values[p.detail].Number = p.share(cents, one, row) + odd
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
	if max(cents, -cents, one.amount, -one.amount) <= math.MaxInt32 {
		return cents * one.amount / row.stored
	}
	// The product may not fit in 64 bits.
	product := new(big.Int).Mul(big.NewInt(cents), big.NewInt(one.amount))
	return product.Quo(product, big.NewInt(row.stored)).Int64()
}
