package columns

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

const (
	// searchDepth is how far down the header is looked for.
	searchDepth = 10_000
	// A row like "Page, All" in a preamble can pass for a header, so a better
	// one may follow within this many rows.
	secondLook = 10
)

// candidate is the best header in one view of a file.
type candidate struct {
	view input.View
	*match
	// ragged is set if the first rows are not all split into the same several cells.
	ragged bool
}

func (c candidate) complete() bool { return c.match != nil && c.missing == 0 }

// Find returns the table of a shape in a file, or nil if the file is blank.
func Find(file *input.File, shape Shape, options Options) (*Table, error) {
	m := newMatcher(shape, options)
	views, err := m.views(file)
	if err != nil {
		return nil, err
	}
	var found []candidate
	for _, view := range views {
		if view.Hidden && slices.ContainsFunc(found, func(c candidate) bool { return c.complete() && !c.view.Hidden }) {
			break
		}
		c, err := m.search(view)
		if err != nil {
			return nil, err
		}
		if c.match != nil && (!view.Hidden || c.complete() || len(found) == 0) {
			found = append(found, c)
		}
		if file.Format == input.CSV && (c.complete() || !m.needsNames()) {
			break
		}
	}
	complete := slices.DeleteFunc(slices.Clone(found), func(c candidate) bool { return !c.complete() })
	if slices.ContainsFunc(complete, func(c candidate) bool { return m.isCore(c.match) }) {
		complete = slices.DeleteFunc(complete, func(c candidate) bool { return !m.isCore(c.match) })
	}
	switch {
	case len(found) == 0:
		return nil, nil
	case len(complete) > 1:
		return nil, severalSheets(complete)
	case len(complete) == 1:
		return m.table(file, complete[0])
	case m.isList(file, found):
		m.NoHeader, m.Map = true, map[string]string{m.required()[0]: "#1"}
		c := found[0]
		if file.Format == input.CSV && m.Bare {
			c.view = file.WholeLines()
		}
		c, err = m.search(c.view)
		if err != nil {
			return nil, err
		}
		return m.table(file, c)
	}
	return nil, m.noHeader(slices.MaxFunc(found, func(a, b candidate) int { return a.named - b.named }))
}

func (m *matcher) views(file *input.File) ([]input.View, error) {
	views, err := file.Views()
	if err != nil || m.Sheet == "" || file.Format != input.XLSX {
		return views, err
	}
	for _, view := range views {
		if cell.Key(view.Sheet) == cell.Key(m.Sheet) {
			return []input.View{view}, nil
		}
	}
	return nil, noSuchSheet(m.Sheet, views)
}

func (m *matcher) required() (names []string) {
	for _, f := range m.Fields {
		if _, isSet := m.Set[f.Name]; !isSet && !f.Optional {
			names = append(names, f.Name)
		}
	}
	return names
}

// isList reports whether the file can only be a list of the one required field.
func (m *matcher) isList(file *input.File, found []candidate) bool {
	c := found[0]
	if c.view.Named || len(m.Map) > 0 || len(m.required()) != 1 || file.Format == input.XLSX && len(found) > 1 {
		return false
	}
	return m.Bare && c.ragged && (file.Format == input.CSV || len(c.header) == 1) || m.NoHeader && len(c.header) == 1
}

// search returns the first row that names every needed field or, failing that,
// the row that comes nearest.
func (m *matcher) search(view input.View) (candidate, error) {
	c := candidate{view: view}
	reader, err := view.Open()
	if err != nil {
		return c, err
	}
	rows, width, afterGap := 0, 0, true
	for left := searchDepth; left > 0; left-- {
		r, err := reader.Next()
		if errors.Is(err, io.EOF) || c.match != nil && errors.As(err, new(*input.Error)) && (c.complete() || view.Sheet == "") {
			break
		} else if err != nil {
			return c, err
		}
		if !view.Named && (IsBlank(r) || isComment(r) && filled(r) == 1) {
			afterGap = true
			continue
		}
		rows++
		if rows == 1 {
			width = len(r.Cells)
		}
		c.ragged = c.ragged || len(r.Cells) != width || width == 1
		found := m.matchParts(r, view.Parts)
		// In a header of two rows, a name may stand in both.
		if lower := r.FilledDown(); lower != nil && found.missing > 0 && !c.complete() {
			found = m.match(lower)
		}
		if view.Named {
			found.header = headerOf(r)
		}
		if view.Named || m.NoHeader || !m.needsNames() && (filled(r) > 1 || found.named > 0) && found.missing == 0 {
			// Only the first row can be the header, unless it is a lone title.
			c.match = found
			if view.Named && len(r.Cells) == 0 {
				return c, firstFault(reader)
			}
			break
		}
		// Below the first row, a row of one cell is no header if it matches only a
		// Weak name, since it may be a title. In a bare list it is an entry, unless
		// only a title and a gap stand above it.
		if filled(r) == 1 && rows > 1 && (slices.Contains(found.guessed, true) || m.Bare && (!afterGap || rows > 2)) {
			found.missing, found.named = len(m.required()), 0
		}
		afterGap = false
		if c.match == nil || m.beats(found, c.match) {
			c.match = found
			if c.complete() && m.needsNames() {
				left = secondLook
			}
		}
	}
	c.ragged = c.ragged || rows < 2
	return c, nil
}

// firstFault explains a file that names no columns, unless it is just empty.
func firstFault(reader input.Reader) error {
	r, err := reader.Next()
	if err == nil && r.Fault != "" && !r.Open {
		return &input.Error{Line: r.Line, Cause: r.Fault}
	} else if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (m *matcher) beats(a, b *match) bool {
	switch {
	case (a.missing == 0) != (b.missing == 0):
		return a.missing == 0
	case a.missing == 0 && m.isCore(a) != m.isCore(b):
		return m.isCore(a)
	case a.named != b.named:
		return a.named > b.named
	}
	return a.missing > 0 && countFilled(b.header) == 1 && countFilled(a.header) > 1
}

func headerOf(r *input.Record) (header []string) {
	for _, c := range r.Cells {
		header = append(header, cell.Tidy(string(cell.Trim(c))))
	}
	return header
}

func countFilled[T string | []byte](cells []T) (n int) {
	for _, c := range cells {
		if len(cell.Trim([]byte(c))) > 0 {
			n++
		}
	}
	return n
}

func filled(r *input.Record) int { return countFilled(r.Cells) }

// IsBlank reports whether a record holds nothing, or only DOS's end-of-file mark.
func IsBlank(r *input.Record) bool {
	for _, c := range r.Cells {
		c = cell.Trim(c)
		if len(c) > 0 && string(c) != "\x1a" {
			return false
		}
	}
	return r.Fault == ""
}

// isComment takes "# note" and "#---" for comments, but not "#1 Mint".
func isComment(r *input.Record) bool {
	first := cell.Trim(r.Cell(0))
	return bytes.HasPrefix(first, []byte("#")) && (len(first) == 1 || bytes.ContainsAny(first[1:2], " #-="))
}
