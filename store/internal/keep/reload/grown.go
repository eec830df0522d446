package reload

import (
	"encoding/json"
	"iter"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
)

// This file is for a file that begins with the bytes of an earlier version.

// setAsideKnownRows narrows the decision to the rows that the file has gained, unless the export may hold some of them.
func (d *decision) setAsideKnownRows() error {
	gained := *d.File
	if err := gained.Describe(d.Rows, d.From, false); err != nil {
		return err
	}
	holdsMore, err := d.exportHoldsMoreThanGrown(gained.Span)
	if err != nil {
		return err
	}
	if holdsMore {
		d.plan.explain(d.Grown, "it begins with the bytes of %s, but its export has more rows than that had")
		return nil
	}
	d.plan.explain(d.Grown, "it begins with the bytes of %s, whose rows are known")
	d.setAside, d.judged = d.Grown, &gained
	d.plan.Exports = []int64{d.Grown.Export}
	if d.Grown.Size == 0 || d.Grown.Size >= d.File.Size {
		d.plan.knowFirst(d.From)
		return nil
	}

	cutRow, err := d.settleUnendedRow(&gained)
	if err != nil {
		return err
	}
	knownDigest := d.File.RowsDigest - gained.RowsDigest
	if cutRow != nil {
		knownDigest += cutRow.WholeDigest()
	}
	// The identifiers are compared too, since the digest cannot tell midnight from no time at all.
	areReadAlike := knownDigest == d.Grown.RowsDigest && d.File.Identifiers == d.Grown.Identifiers
	// What an earlier release read stays as it was read.
	if areReadAlike || d.Grown.PredatesFormat10() {
		d.plan.knowFirst(d.From)
		return nil
	}
	return d.correctKnownRows(cutRow)
}

// isSetAside reports whether a version is the one whose rows are set aside, or came before that.
func (d *decision) isSetAside(v *Version) bool {
	return d.setAside != nil && v.Export == d.setAside.Export && v.ID <= d.setAside.ID
}

// exportHoldsMoreThanGrown reports whether, on the days of the rows that the file has gained, the export holds more
// rows than the version that it has grown from had. That is so after a longer copy was loaded.
func (d *decision) exportHoldsMoreThanGrown(gained match.Span) (bool, error) {
	v := d.Grown
	if v.IsUpgraded() {
		return false, nil
	}
	var held int64
	var hasIdentifiers bool
	for r, err := range d.rowsOfExport(v.Export, gained) {
		if err != nil {
			return false, err
		}
		held++
		hasIdentifiers = hasIdentifiers || r.Identifiers != 0
	}
	// The version may be a window that has moved on within one day. The export's extra rows are then from before the
	// window, and with no identifiers they could be mistaken for the file's new ones.
	hasMovedWithinADay := !hasIdentifiers && v.IsOneDay() && v.AddedRows() && v.Last.Day() == gained.Last.Day()
	if held == 0 || hasMovedWithinADay {
		return false, nil
	}

	// had counts the version's rows on those days. The file may be read as fewer rows than the version was, since its
	// new lines can show that some earlier ones are no rows.
	had := max(v.Rows-d.File.Rows, 0)
	days := match.NewCover(gained)
	for r, err := range d.firstRows(v.Rows) {
		if err != nil {
			return false, err
		}
		if days.HasDay(r.Day) {
			had++
		}
	}
	return held > had, nil
}

// firstRows yields the file's first rows, up to a count.
func (d *decision) firstRows(count int64) iter.Seq2[*match.Row, error] {
	return func(yield func(*match.Row, error) bool) {
		for r, err := range match.RowsOf(d.Rows, 0) {
			if (err == nil && r.ID >= count) || !yield(r, err) {
				return
			}
		}
	}
}

// settleUnendedRow looks at the row that had no line end when it was stored. If the file's next row is still that,
// it is known, and not among those gained. Otherwise its line was cut off: it is taken back, and returned.
func (d *decision) settleUnendedRow(gained *Version) (cutRow *match.Row, err error) {
	if d.Grown.Unended == "" {
		return nil, nil
	}
	unended := new(match.Row)
	if err := json.Unmarshal([]byte(d.Grown.Unended), unended); err != nil {
		return nil, err
	}
	for next, err := range match.RowsOf(d.Rows, d.From) {
		if err != nil {
			return nil, err
		}
		if next.Day == unended.Day && next.NotNull == unended.NotNull && !next.Replaces(unended) {
			d.From++
			return nil, gained.Describe(d.Rows, d.From, false)
		}
		break
	}

	for r, err := range d.rowsOfExport(d.Grown.Export, unended.Span()) {
		if err != nil {
			return nil, err
		}
		if (match.Criteria{}).Equal(unended, r) {
			unended.ID, unended.Load, unended.StatedBy, unended.Facts = r.ID, r.Load, r.StatedBy, r.Facts
		}
	}
	if unended.Load != 0 {
		d.plan.explain(nil, "the last line was cut off then, so the row that it gave is taken back")
		d.plan.takeBack(unended)
	}
	return unended, nil
}

// correctKnownRows is for a file whose new rows show that the earlier ones were misread. It makes the stored rows
// what one load of the whole would have made them. cutRow is the one that settleUnendedRow has taken back, or nil.
func (d *decision) correctKnownRows(cutRow *match.Row) error {
	d.plan.explain(nil, "its new rows change how the earlier ones are read, so those are corrected")
	d.plan.Anew = true
	given, err := d.scratch.Collect(d.firstRows(d.From))
	if err != nil {
		return err
	}
	span := d.Grown.Span
	for r := range given.All() {
		span = span.Joined(r.Span())
	}
	versions, err := d.history.Of(d.Grown.Export, span)
	if err != nil {
		return err
	}
	stored, err := d.readRows(versions, span)
	if err != nil {
		return err
	}
	stored = stored.Within(match.NewCover(span))
	had := d.Grown.Rows
	if cutRow != nil {
		stored = stored.Where(func(r *match.Row) bool { return r.ID != cutRow.ID || r.Load != cutRow.Load })
		had--
	}

	both := d.compare(given, stored, 0)
	p := d.pairing(both.Criteria, given, stored, d.updateRow)
	pairEqual(p, both)
	p.By(sameLine)
	pairCorrected(p, both, p.Stored)

	// The export may hold rows from other files too. Only as many can go as the file has lost.
	switch lost := had - p.Count; {
	case lost <= 0 || d.Mode == api.Merge:
		return nil
	case p.Stored.Count() > lost && d.Mode != api.Refresh:
		d.plan.Question = &Question{Kind: SomeVanish, Other: d.Grown}
	}
	d.plan.Vanishing = p.Stored.First(examplesShown)
	d.takeBack(p.Stored)
	return nil
}
