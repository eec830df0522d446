package reload

import (
	"iter"
	"maps"
	"slices"
)

// History is what one table holds from earlier loads. Its lists of versions are in the order of their loading.
type History interface {
	// Near returns the versions that have a day of a span. If the span has undated
	// rows, so do the last 50 versions that are returned, and the last few of a path.
	Near(span Span, path string) ([]*Version, error)
	// Of returns a source's versions that have a day of a span, or undated rows if that has, and always its latest.
	Of(source int64, span Span) ([]*Version, error)
	// Overwritten returns the latest version of a source that a file overwrites, or nil.
	Overwritten(source int64, file *Version) (*Version, error)
	// Rows yields the rows that some versions' loads brought on the days of a span, and their undated ones if
	// the span has any. They come by id, and one that was edited or deleted by hand comes as its file had it.
	Rows(versions []*Version, span Span) iter.Seq2[*Row, error]
	// IsGone reports whether a version's path has no file now, and HasMoved also whether it has another one.
	IsGone(*Version) bool
	HasMoved(*Version) bool
}

// source is the versions of one export that could bear on a file, and their rows.
type source struct {
	id       int64
	versions []*Version
	// here is the latest version that the file overwrites, or nil.
	here *Version
	rows *pile
}

func (s *source) latest() *Version { return s.versions[len(s.versions)-1] }

// nearSources returns the sources that the file may be a version of.
func (d *decision) nearSources() (sources []*source, err error) {
	near, err := d.history.Near(d.file.Span, d.file.Path)
	if err != nil {
		return nil, err
	}
	ids := map[int64]bool{}
	if d.Replaces != nil {
		ids[d.Replaces.Source] = true
	}
	for _, v := range near {
		ids[v.Source] = ids[v.Source] || !d.isKnownPart(v) && !d.isPlainlyOther(v)
	}
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		if !ids[id] {
			continue
		}
		s, err := d.readSource(id)
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// isKnownPart reports whether a version is the one that the file has grown from, or came before that.
func (d *decision) isKnownPart(v *Version) bool {
	return d.Grown != nil && v.Source == d.Grown.Source && v.ID <= d.Grown.ID
}

// isPlainlyOther saves reading the rows of a version that cannot be the file's:
// another kiosk's at another path, or one that is no web log if the file is one, or the reverse.
func (d *decision) isPlainlyOther(v *Version) bool {
	f := d.file
	isOtherKiosk := f.OnlyWho != 0 && v.OnlyWho != 0 && f.OnlyWho != v.OnlyWho && f.FirstRow != v.FirstRow
	return isOtherKiosk && !f.HasPathOf(v) || v.IsLog && !f.IsLog
}

func (d *decision) readSource(id int64) (s *source, err error) {
	s = &source{id: id, rows: d.scratch.newPile()}
	s.here, err = d.history.Overwritten(id, d.file)
	if err != nil {
		return nil, err
	}
	if s.here != nil && d.isKnownPart(s.here) {
		s.here = nil
	}
	span := d.file.Span
	isReplaced := d.Replaces != nil && d.Replaces.Source == id
	if isReplaced {
		s.here, span = d.Replaces, span.Joined(d.Replaces.Span)
	} else if d.startsAs(s.here) {
		span = span.Joined(Span{First: span.First, Last: 9999_12_31_9999, Undated: s.here.Undated})
	}
	s.versions, err = d.history.Of(id, span)
	s.versions = slices.DeleteFunc(s.versions, d.isKnownPart)
	if err != nil {
		return nil, err
	}
	for r, err := range d.history.Rows(s.versions, span) {
		if err != nil {
			return nil, err
		}
		// A log's line is known by its digest alone.
		if r.Marks&ref != 0 || !d.file.IsLog || isReplaced {
			r.number = d.stored
			d.stored++
			s.rows.add(r)
		}
	}
	return s, nil
}

// startsAs reports whether the file has dates, and starts on the same day as an earlier version, which may be nil.
func (d *decision) startsAs(v *Version) bool {
	return v != nil && v.First != 0 && v.First.Day() == d.file.First.Day()
}
