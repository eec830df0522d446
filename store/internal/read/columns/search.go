package columns

import (
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
)

const (
	// searchDepth is how far down the header is looked for.
	searchDepth = 10_000
	// A row like "Page, All" in a preamble can pass for a header, so a better one may follow within this many rows.
	secondLook = 10
)

// candidate is the best header in one view of a file.
type candidate struct {
	view input.View
	*match
	// ragged is set if the first rows are not all split into the same several cells.
	ragged bool
	// garbled is the first cell met that is not UTF-8.
	garbled cell.Example
}

// search returns the first row that names every needed field or, failing that, the row that comes nearest.
func (m *matcher) search(view input.View) (candidate, error) {
	c := candidate{view: view}
	reader, err := view.Open()
	if err != nil {
		return c, err
	}
	if view.Named {
		return m.searchNamed(view, reader)
	}
	// above is how many cells the row above fills, or 0 after a gap.
	rows, width, above := 0, 0, 0
	for left := searchDepth; left > 0; left-- {
		r, err := reader.Next()
		// A fault below a candidate is reported when the rows are read.
		if errors.Is(err, io.EOF) || c.match != nil && input.IsFault(err) && (c.isComplete() || view.Sheet == "") {
			break
		}
		if err != nil {
			return c, err
		}
		if isBlank(r) || isComment(r) && Filled(r) == 1 {
			above = 0
			continue
		}
		if rows++; rows == 1 {
			width = len(r.Cells)
		}
		c.ragged = c.ragged || len(r.Cells) != width || width == 1
		if column := slices.IndexFunc(r.Cells, isGarbled); column >= 0 {
			c.garbled.KeepFirst(r.Line, r.Cells[column])
		}
		found := m.match(r)
		// In a header of two rows, a name may stand in both.
		if lower := r.FilledDown(); lower != nil && !found.isComplete() && !c.isComplete() {
			found = m.match(lower)
		}
		// Where no name need be found, only the first row can be the header, unless it is a lone title.
		if m.NoHeader || !m.needsNames() && (Filled(r) > 1 || found.named > 0) && found.isComplete() {
			c.match = found
			break
		}
		if m.isNoHeader(r, found, rows, above) {
			found.named, found.firm, found.missing = 0, 0, m.match(&input.Record{}).missing
		}
		above = Filled(r)
		if found.beats(c.match) {
			c.match = found
			if c.isComplete() {
				left = secondLook
			}
		}
	}
	c.ragged = c.ragged || rows < 2
	return c, nil
}

// isNoHeader reports whether a row is a title or data, whichever field it seems to name.
func (m *matcher) isNoHeader(r *input.Record, found *match, number, above int) bool {
	isFaint := found.named < 2 && found.firm == 0
	if Filled(r) == 1 {
		// In a bare list it is an entry, unless only a title and a gap stand above it.
		return number > 1 && (isFaint || m.Bare && (above > 0 || number > 2))
	}
	hasFigure, continues := slices.ContainsFunc(r.Cells, isFigure), Filled(r) == above
	return hasFigure && (continues || isFaint) || continues && isFaint
}

// searchNamed takes the names that a format gives its columns. If there are none, the first record may say why.
func (m *matcher) searchNamed(view input.View, reader input.Reader) (candidate, error) {
	r, err := reader.Next()
	if err != nil {
		return candidate{}, err
	}
	c := candidate{view: view, match: m.match(r)}
	if len(r.Cells) > 0 {
		return c, nil
	}
	r, err = reader.Next()
	if err == nil && r.Fault != "" && !r.Open {
		return c, &input.Error{Line: r.Line, Cause: r.Fault}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return c, err
}
