package reload

import "github.com/tally/tally/store/internal/keep/match"

// This file takes back the stored rows that the file marks as void. What a file states raises no question.

// voided holds the rows of an export that the file has too, but marks as void.
type voided struct {
	// identified have the void row's time or receipt. alike only have its day and values, as another till's sale may
	// too.
	identified, alike match.Set
}

func (v *voided) has(r *match.Row) bool { return v.identified.Has(r.Number) || v.alike.Has(r.Number) }

// readVoids reads the file's void rows, and returns their span joined with that of its other rows.
func (d *decision) readVoids() (span match.Span, err error) {
	if d.Voids == nil {
		return d.judged.Span, nil
	}
	var from int64
	if d.setAside != nil {
		from = d.VoidsFrom
	}
	d.voids, err = d.scratch.Collect(match.RowsOf(d.Voids, from))
	for r := range d.voids.All() {
		span.Add(r)
	}
	if err != nil || span == (match.Span{}) {
		return d.judged.Span, err
	}

	// A sale that was rung twice and voided once stays.
	unvoided, err := d.scratch.Collect(func(yield func(*match.Row, error) bool) {
		for r, err := range match.RowsOf(d.Rows, 0) {
			if (err != nil || d.voids.HasDay(r.Day)) && !yield(r, err) {
				return
			}
		}
	})
	d.voids = d.voids.Lacking(unvoided, match.Values|match.Identifiers)
	d.voidLines = d.voids.Where(hasReference).Lacking(unvoided, sameLine)
	return span.Joined(d.judged.Span), err
}

// sameLine is what makes two sales one line of a receipt, whatever their quantities.
const sameLine = match.Who | match.What | match.Identifiers

func hasReference(r *match.Row) bool { return r.Identifiers.Has(match.Reference) }

// findVoidedRows sets the field voided of each export.
func (d *decision) findVoidedRows(near exports) {
	var used match.Set
	isUnused := func(void *match.Row) bool { return !used.Has(void.Number) }
	for _, e := range near {
		if d.isToldApartFrom(e) {
			continue
		}
		note := func(void, stored *match.Row) {
			if void.Identifiers&stored.Identifiers == 0 {
				e.voided.alike.Add(stored.Number)
				return
			}
			used.Add(void.Number)
			e.voided.identified.Add(stored.Number)
		}
		equal := d.criteria().Pairing(d.voids.Where(isUnused), e.rows)
		equal.OnPair = note
		equal.By(match.Values | match.Identifiers)
		// A till may show a void line with no quantity, or a negative one.
		onReceipt := d.criteria().Pairing(d.voidLines.Where(isUnused), equal.Stored.Where(hasReference))
		onReceipt.OnPair = note
		onReceipt.By(sameLine)
	}
}

// takeBackVoidedRows takes back the rows that findVoidedRows has found. One that is only alike must be of the file's
// own export.
func (d *decision) takeBackVoidedRows(near exports) {
	before := d.plan.TakenBack
	for _, e := range near {
		if e.voided.identified == nil && e.voided.alike == nil {
			continue
		}
		// If the file voids all that it had, no row is left to show that it is the same export.
		isAllVoid := e.overwritten != nil && !e.rows.Any(func(r *match.Row) bool { return !e.voided.has(r) })
		if e.relation == sameExport || isAllVoid {
			d.takeBack(e.rows.Where(e.voided.has))
		} else {
			d.takeBack(e.rows.Where(func(r *match.Row) bool { return e.voided.identified.Has(r.Number) }))
		}
	}
	if d.plan.TakenBack > before {
		d.plan.explain(nil, "it marks some stored rows as void, so they are taken back")
	}
}
