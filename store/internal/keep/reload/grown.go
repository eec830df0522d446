package reload

import (
	"cmp"
	"encoding/json"
)

// This file is for a file that begins with the bytes of its source's latest version.

// takeRest narrows the decision to the rows that the file has gained, unless the source may hold some of them.
func (d *decision) takeRest() error {
	rest := *d.File
	if err := rest.Describe(d.Rows, d.From, false); err != nil {
		return err
	}
	if partial, err := d.grewFromAPart(rest.Span); partial || err != nil {
		d.Grown, d.From = nil, 0
		return err
	}
	d.Sources, d.file = []int64{d.Grown.Source}, &rest
	if d.Grown.Unended != "" && d.Grown.Size != 0 && d.Grown.Size < d.File.Size {
		if err := cmp.Or(d.mend(), rest.Describe(d.Rows, d.From, false)); err != nil {
			return err
		}
	}
	d.known, d.Known, d.Added = d.From, d.From, rest.Rows
	return nil
}

// grewFromAPart reports whether the source holds more on some days than the version did, as after a shorter copy.
func (d *decision) grewFromAPart(span Span) (bool, error) {
	v := d.Grown
	if v.IsUpgraded() {
		return false, nil
	}
	versions, err := d.history.Of(v.Source, span)
	if err != nil {
		return false, err
	}
	var surplus int64
	var hasMarks bool
	for r, err := range d.history.Rows(versions, span) {
		if err != nil {
			return false, err
		}
		surplus, hasMarks = surplus+1, hasMarks || r.Marks != 0
	}
	// A window that has moved on within one day lacks only rows from before it, which nothing else tells from new ones.
	if surplus == 0 || !hasMarks && v.First.Day() == v.Last.Day() && v.FirstID <= v.LastID && v.Last.Day() == span.Last.Day() {
		return false, nil
	}
	days := newCover(0, &Version{Span: span})
	for r, err := range rowsOf(d.Rows, 0) {
		if err != nil || r.ID >= v.Rows {
			return surplus > 0, err
		}
		if days.hasDay(r.Day) {
			surplus--
		}
	}
	return surplus > 0, nil
}

// mend takes back the row of an unended line, unless the file's next row is still that.
func (d *decision) mend() error {
	unended := new(Row)
	if err := json.Unmarshal([]byte(d.Grown.Unended), unended); err != nil {
		return err
	}
	for next, err := range rowsOf(d.Rows, d.From) {
		if err != nil {
			return err
		}
		if next.Day == unended.Day && next.Given == unended.Given && !next.corrects(unended, true) {
			d.From++
			return nil
		}
		break
	}
	var span Span
	span.add(unended)
	versions, err := d.history.Of(d.Grown.Source, span)
	if err != nil {
		return err
	}
	var last *Row
	for r, err := range d.history.Rows(versions, span) {
		if err != nil {
			return err
		}
		if (lens{}).equal(unended, r) {
			last = new(*r)
		}
	}
	if last != nil {
		d.takeBack(last)
	}
	return nil
}
