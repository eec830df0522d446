package reload

import (
	"encoding/json"
	"iter"

	"github.com/tally/tally/store/internal/keep/match"
)

// This file is for a file that begins with the bytes of its export's latest version.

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
		d.plan.explain(d.Grown, "it begins with the bytes of %s, but that was a shorter copy")
		d.Grown, d.From = nil, 0
		return nil
	}

	d.plan.explain(d.Grown, "it begins with the bytes of %s, whose rows are known")
	hasMoreBytes := d.Grown.Size != 0 && d.Grown.Size < d.File.Size
	if d.Grown.Unended != "" && hasMoreBytes {
		if err := d.settleUnendedRow(); err != nil {
			return err
		}
		if err := gained.Describe(d.Rows, d.From, false); err != nil {
			return err
		}
	}
	d.file = &gained
	d.plan.Exports = []int64{d.Grown.Export}
	d.plan.knowFirst(d.From)
	return nil
}

// isInKnownBytes reports whether a version is the one that the file has grown from, or came before that.
func (d *decision) isInKnownBytes(v *Version) bool {
	return d.Grown != nil && v.Export == d.Grown.Export && v.ID <= d.Grown.ID
}

// exportHoldsMoreThanGrown reports whether, on the days of the rows that the file has gained, the export holds more
// rows than the version that it has grown from had. That is so after a shorter copy was loaded.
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
	// A window that has moved on within one day lacks only rows from before it, and nothing tells those from new ones.
	hasMovedWithinADay := !hasIdentifiers && v.IsOneDay() && v.AddedRows() && v.Last.Day() == gained.Last.Day()
	if held == 0 || hasMovedWithinADay {
		return false, nil
	}

	var had int64
	days := match.NewCover(0, gained)
	for r, err := range match.RowsOf(d.Rows, 0) {
		if err != nil {
			return false, err
		}
		if r.ID >= v.Rows {
			break
		}
		if days.HasDay(r.Day) {
			had++
		}
	}
	return held > had, nil
}

// rowsOfExport yields the rows that an export holds on the days of a span.
func (d *decision) rowsOfExport(id int64, span match.Span) iter.Seq2[*match.Row, error] {
	versions, err := d.history.Of(id, span)
	if err != nil {
		return func(yield func(*match.Row, error) bool) { yield(nil, err) }
	}
	return d.history.Rows(versions, span)
}

// settleUnendedRow looks at the row that had no line end when it was stored. If the file's next row
// is still that, it is known. Otherwise its line was cut off, and it is taken back.
func (d *decision) settleUnendedRow() error {
	unended := new(match.Row)
	if err := json.Unmarshal([]byte(d.Grown.Unended), unended); err != nil {
		return err
	}
	for next, err := range match.RowsOf(d.Rows, d.From) {
		if err != nil {
			return err
		}
		if next.Day == unended.Day && next.Given == unended.Given && !next.Replaces(unended) {
			d.From++
			return nil
		}
		break
	}

	var stored *match.Row
	for r, err := range d.rowsOfExport(d.Grown.Export, unended.Span()) {
		if err != nil {
			return err
		}
		if (match.Criteria{}).Equal(unended, r) {
			stored = new(*r)
		}
	}
	if stored != nil {
		d.plan.explain(nil, "the last line was cut off then, so the row that it gave is taken back")
		d.plan.takeBack(stored)
	}
	return nil
}
