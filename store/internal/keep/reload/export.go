package reload

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tally/tally/store/internal/keep/match"
)

// History is what one table holds from earlier loads. Its lists of versions are in the order of their loading.
type History interface {
	// Near returns the versions that have a day of a span. If the span has undated rows,
	// it adds the latest versions that have no dates, and the latest at a path that have undated rows.
	Near(span match.Span, path string) ([]*Version, error)
	// Of returns an export's versions that have a day of a span, or undated rows if that has, and always its latest.
	Of(export int64, span match.Span) ([]*Version, error)
	// Overwritten returns the latest version of an export that a file overwrites, or nil.
	Overwritten(export int64, file *Version) (*Version, error)
	// Rows yields the rows that some versions' loads brought on the days of a span, and their undated ones if
	// the span has any. They come by id, and one that was edited or deleted by hand comes as its file had it.
	Rows(versions []*Version, span match.Span) iter.Seq2[*match.Row, error]
	// IsGone reports whether a version's path has no file now.
	IsGone(*Version) bool
	// HasMoved reports whether a version's path has no file now, or one that does not begin with its bytes.
	HasMoved(*Version) bool
}

// export is those versions of one export that could bear on a file, and their rows.
type export struct {
	id       int64
	versions []*Version
	// overwritten is the latest version that the file overwrites, or nil.
	overwritten *Version
	rows        match.List
}

func (e *export) latest() *Version { return e.versions[len(e.versions)-1] }

type exports []*export

// versions returns those of all the exports, in the order of their loading.
func (all exports) versions() (versions []*Version) {
	for _, e := range all {
		versions = append(versions, e.versions...)
	}
	slices.SortFunc(versions, func(a, b *Version) int { return cmp.Compare(a.ID, b.ID) })
	return versions
}

func (all exports) rows() match.List {
	var lists []match.List
	for _, e := range all {
		lists = append(lists, e.rows)
	}
	return match.Concat(lists...)
}

// lastOverwritten returns the latest version that the file overwrites, or nil.
func (all exports) lastOverwritten() (last *Version) {
	for _, e := range all {
		if e.overwritten == nil {
			continue
		}
		if last == nil || e.overwritten.ID > last.ID {
			last = e.overwritten
		}
	}
	return last
}

// loadsAtPath returns the loads of those exports that have had the file's path.
func (all exports) loadsAtPath() map[int32]bool {
	loads := map[int32]bool{}
	for _, e := range all {
		for _, v := range e.versions {
			loads[int32(v.Load)] = e.overwritten != nil
		}
	}
	return loads
}

// nearExports returns the exports that the file may be a version of.
func (d *decision) nearExports() (near exports, err error) {
	versions, err := d.history.Near(d.file.Span, d.file.Path)
	if err != nil {
		return nil, err
	}
	var ids []int64
	if d.Replaces != nil {
		ids = append(ids, d.Replaces.Export)
	}
	for _, v := range versions {
		if !d.isInKnownBytes(v) && !d.isPlainlyOther(v) {
			ids = append(ids, v.Export)
		}
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		e, err := d.readExport(id)
		if err != nil {
			return nil, err
		}
		near = append(near, e)
	}
	return near, nil
}

// isPlainlyOther saves reading the rows of a version that cannot be the file's.
func (d *decision) isPlainlyOther(v *Version) bool {
	if v.IsAccessLog && !d.file.IsAccessLog {
		return true
	}
	bothHaveOneKiosk := d.file.OnlyWho != 0 && v.OnlyWho != 0
	mayBeRenamed := d.file.FirstRow == v.FirstRow || d.file.HasPathOf(v)
	return bothHaveOneKiosk && d.file.OnlyWho != v.OnlyWho && !mayBeRenamed
}

func (d *decision) readExport(id int64) (*export, error) {
	overwritten, err := d.history.Overwritten(id, d.file)
	if err != nil {
		return nil, err
	}
	e := &export{id: id}
	if overwritten != nil && !d.isInKnownBytes(overwritten) {
		e.overwritten = overwritten
	}

	span := d.file.Span
	switch {
	case d.replaces(e):
		e.overwritten = d.Replaces
		span = span.Joined(d.Replaces.Span)
	case d.file.startsAs(e.overwritten):
		// The file may have dropped rows from its end.
		span = span.Joined(match.Span{Last: match.EndOfTime, Undated: e.overwritten.Undated})
	}
	versions, err := d.history.Of(id, span)
	if err != nil {
		return nil, err
	}
	e.versions = slices.DeleteFunc(versions, d.isInKnownBytes)

	// A request is known by the digest of its line alone, so a row without one cannot be compared with it.
	needsReference := d.file.IsAccessLog && !d.replaces(e)
	e.rows, err = d.scratch.Collect(d.numbered(d.history.Rows(e.versions, span), needsReference))
	return e, err
}

// numbered gives each stored row a number that no other has.
func (d *decision) numbered(rows iter.Seq2[*match.Row, error], needsReference bool) iter.Seq2[*match.Row, error] {
	return func(yield func(*match.Row, error) bool) {
		for r, err := range rows {
			if err != nil {
				yield(nil, err)
				return
			}
			if needsReference && !r.Identifiers.Has(match.Reference) {
				continue
			}
			r.Number = d.storedRead
			d.storedRead++
			if !yield(r, nil) {
				return
			}
		}
	}
}

// replaces reports whether the file stands in place of a version of an export.
func (d *decision) replaces(e *export) bool { return d.Replaces != nil && d.Replaces.Export == e.id }
