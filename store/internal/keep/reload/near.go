package reload

import (
	"iter"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file finds the exports that could hold some of the file's rows, and reads theirs.

// nearExports returns those exports. It reads the file's rows too, if the decision will need them.
func (d *decision) nearExports() (near exports, err error) {
	span, err := d.readVoids()
	if err != nil || span == (match.Span{}) {
		return nil, err
	}
	if d.Table == tables.Diary {
		// Another clock may give a workout another day.
		span = span.Widened(1)
	}
	versions, err := d.nearVersions(span)
	if err != nil {
		return nil, err
	}
	if versions != nil || d.Replaces != nil {
		d.given, err = d.scratch.Collect(match.RowsOf(d.Rows, d.File.Rows-d.judged.Rows))
		if err != nil {
			return nil, err
		}
	}
	ids, err := d.exportsWorthReading(versions)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		e, err := d.readExport(id, span)
		if err != nil {
			return nil, err
		}
		near = append(near, e)
	}
	if near == nil {
		d.plan.explain(nil, "no other file has rows that these could repeat")
	}
	return near, nil
}

// exportsWorthReading returns the exports of some versions, but for those that plainly hold none of the file's rows.
func (d *decision) exportsWorthReading(versions []*Version) (ids []int64, err error) {
	if d.Replaces != nil {
		ids = append(ids, d.Replaces.Export)
	}
	ofOtherKiosks := map[int64][]*Version{}
	for _, v := range versions {
		bothHaveOneKiosk := d.judged.OnlyWho != 0 && v.OnlyWho != 0
		switch {
		case v.IsAccessLog && !d.judged.IsAccessLog:
			continue
		case slices.Contains(d.otherNames[uint32(d.judged.OnlyWho)], uint32(v.OnlyWho)):
			ids = append(ids, v.Export)
		case bothHaveOneKiosk && d.judged.OnlyWho != v.OnlyWho && !d.judged.HasPathOf(v):
			ofOtherKiosks[v.Export] = append(ofOtherKiosks[v.Export], v)
		default:
			ids = append(ids, v.Export)
		}
	}
	for id, versions := range ofOtherKiosks {
		mayBeRenamed, err := d.mayHaveRenamed(versions)
		if err != nil {
			return nil, err
		}
		if mayBeRenamed {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func (d *decision) readExport(id int64, span match.Span) (*export, error) {
	e := &export{id: id}
	if err := d.findOverwritten(e); err != nil {
		return nil, err
	}
	switch {
	case d.replaces(e):
		replaced, err := d.findTrimmed(e)
		if err != nil {
			return nil, err
		}
		span = span.Joined(replaced)
	case d.judged.startsAs(e.overwritten):
		// The file may have dropped rows from its end.
		span = span.Joined(match.Span{Last: match.EndOfTime, Undated: e.overwritten.Undated})
	}
	versions, err := d.history.Of(id, span)
	if err != nil {
		return nil, err
	}
	e.versions = slices.DeleteFunc(versions, d.isSetAside)
	e.rows, err = d.readRows(e.versions, span)
	return e, err
}

// findTrimmed returns the span that the file replaces. That is the replaced version's, unless the export holds just a
// row or two from before it. Those were deleted from the top of the file, so under --replace the span takes them in,
// and e.wasTrimmed is set. With more such rows, the export is a window that has moved on.
func (d *decision) findTrimmed(e *export) (match.Span, error) {
	replaced := d.Replaces.Span
	if d.Mode != api.Replace || !replaced.HasDates() {
		return replaced, nil
	}
	withLost := replaced
	var lost int
	for r, err := range d.rowsOfExport(e.id, match.Span{First: match.StartOfTime, Last: replaced.First}) {
		if err != nil {
			return replaced, err
		}
		if r.Span().Last < replaced.First {
			lost++
			withLost = withLost.Joined(r.Span())
		}
		if lost > strayRows {
			return replaced, nil
		}
	}
	e.wasTrimmed = true
	return withLost, nil
}

// findOverwritten finds the version of an export that the file takes the place of, if there is one.
func (d *decision) findOverwritten(e *export) error {
	if d.replaces(e) {
		e.overwritten = d.Replaces
		return nil
	}
	v, err := d.history.Overwritten(e.id, d.judged)
	if err != nil || v == nil || d.isSetAside(v) {
		return err
	}
	e.overwritten = v
	if d.Table != tables.Sales {
		e.hasOtherPaths, err = d.history.HasOtherPaths(v)
	}
	return err
}

// replaces reports whether the file stands in place of a version of an export.
func (d *decision) replaces(e *export) bool { return d.Replaces != nil && d.Replaces.Export == e.id }

// readRows reads the rows of some versions on the days of a span. It gives each a number that no other has.
func (d *decision) readRows(versions []*Version, span match.Span) (match.List, error) {
	for _, v := range versions {
		d.versionOf[int32(v.Load)] = v
	}
	return d.scratch.Collect(func(yield func(*match.Row, error) bool) {
		for r, err := range d.history.Rows(versions, span) {
			if err != nil {
				yield(nil, err)
				return
			}
			from := d.versionOf[r.StatedBy]
			if !d.canBeCompared(r, from) {
				continue
			}
			if from.HasSeconds || r.Second%60 != 0 {
				r.Facts |= match.HasSeconds
			}
			r.Number = d.storedRead
			d.storedRead++
			if !yield(r, nil) {
				return
			}
		}
	})
}

// canBeCompared reports whether a stored row can be held against the file's. A request is known by the digest of its
// line. A row without one may equal it by chance, so it is compared only if the user says that the two overlap.
func (d *decision) canBeCompared(r *match.Row, from *Version) bool {
	if !d.File.IsAccessLog || r.Identifiers.Has(match.Reference) {
		return true
	}
	isReplaced := d.Replaces != nil && d.Replaces.Export == from.Export
	return isReplaced || (d.Mode == api.Merge && from.IsUpgraded())
}

// rowsOfExport yields the rows that an export holds on the days of a span.
func (d *decision) rowsOfExport(id int64, span match.Span) iter.Seq2[*match.Row, error] {
	versions, err := d.history.Of(id, span)
	if err != nil {
		return func(yield func(*match.Row, error) bool) { yield(nil, err) }
	}
	return d.history.Rows(versions, span)
}
