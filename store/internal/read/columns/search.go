package columns

import (
	"errors"
	"io"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

const (
	// searchDepth is how many records are tried as the header. A large file that has none is refused without being read
	// to its end.
	searchDepth = 10_000
	// lookFurther is how many more are tried after a complete header. A line of the preamble such as "Page, All" can
	// pass for one, and the real header is then not far below.
	lookFurther = 9
	// lookFurtherThanWords is the same for a header that is complete only by the words within its cells. Any header of
	// known ones is better, as long as what stands above that can be a preamble.
	lookFurtherThanWords = maxPreambleRecords
)

// candidate is the best header in one view of a file.
type candidate struct {
	view record.View
	// header is nil if the view is blank.
	header *headerMatch
	// isGrid is set if several records were tried, and they all have the same number of cells, which is more than one.
	isGrid bool
	// garbled is the first cell met that is not UTF-8.
	garbled notation.Example
}

func (c candidate) isComplete() bool { return c.header.isComplete() }

func (c candidate) isCompleteAndVisible() bool { return c.isComplete() && !c.view.Hidden }

// searchView finds the record that names every needed field or, failing that, the one that comes nearest.
// It tries as many records as depth says.
func searchView(view record.View, req *request, depth int) (candidate, error) {
	records, err := view.Open()
	if err != nil {
		return candidate{}, err
	}
	if view.Named {
		return takeGivenNames(view, records, req)
	}
	s := search{req: req, best: candidate{view: view}, limit: depth}
	for s.read < s.limit {
		r, err := records.Next()
		if errors.Is(err, io.EOF) || s.canStopAt(err) {
			break
		}
		if err != nil {
			return candidate{}, err
		}
		s.try(r)
	}
	s.best.isGrid = s.tried > 1 && s.width != 1 && !s.widthVaries
	return s.best, nil
}

// takeGivenNames is searchView for a format that names its columns, in its first record.
func takeGivenNames(view record.View, records record.Reader, req *request) (candidate, error) {
	names, err := records.Next()
	if err != nil {
		return candidate{}, err
	}
	c := candidate{view: view, header: matchHeader(names, req)}
	if len(names.Cells) > 0 {
		return c, nil
	}
	// There are no columns, and the first record of data may say why.
	first, err := records.Next()
	switch {
	case errors.Is(err, io.EOF):
		return c, nil
	case err != nil:
		return candidate{}, err
	case first.Fault != "" && !first.Unended:
		return candidate{}, &problem.Problem{Line: first.Line, Cause: first.Fault}
	}
	return c, nil
}

// search tries the records of one view as its header, from the top.
type search struct {
	req  *request
	best candidate
	// read counts the records so far, and the search ends when that reaches limit.
	read, limit int

	// tried counts the records that were neither blank nor a comment.
	tried int
	// width is the number of cells in the first of those, and widthVaries is set if a later one had another.
	width       int
	widthVaries bool
	// filledAbove is how many cells the previous record fills. It is 0 after a blank record or a comment.
	filledAbove int
}

// canStopAt reports whether the search may just end at a fault, and keep the header that it has found above it. The
// fault is then reported when the rows are read. The rows of a sheet that lacks the table are never read, so there it
// must be reported at once.
func (s *search) canStopAt(err error) bool {
	if s.best.header == nil || !record.IsFault(err) {
		return false
	}
	return s.best.isComplete() || s.best.view.Sheet == ""
}

// try takes the next record as the header if it is the best so far.
func (s *search) try(r *record.Record) {
	s.read++
	if isBlank(r) || isLoneComment(r) {
		s.filledAbove = 0
		return
	}
	s.observe(r)
	match := s.match(r)
	if s.mustBeFirstRow(r, match) {
		s.best.header = match
		s.limit = s.read
		return
	}
	if s.isTitleOrData(r, match) {
		match.disbelieve(s.req)
	}
	s.filledAbove = filled(r)
	if match.beats(s.best.header) {
		s.best.header = match
		if match.isComplete() {
			s.limit = s.read + lookFurther
		} else if match.isCompleteByWords() {
			s.limit = s.read + lookFurtherThanWords
		}
	}
}

// observe notes what a record shows about its view, whether or not it is the header.
func (s *search) observe(r *record.Record) {
	s.tried++
	if s.tried == 1 {
		s.width = len(r.Cells)
	}
	if len(r.Cells) != s.width {
		s.widthVaries = true
	}
	if column := slices.IndexFunc(r.Cells, isGarbled); column >= 0 {
		s.best.garbled.KeepFirst(r.Line, r.Cells[column])
	}
}

// match tries a record as the header. A sheet's header may have two rows, with some names in cells that span both. So
// while no header is complete, those cells count as part of the lower row.
func (s *search) match(r *record.Record) *headerMatch {
	match := matchHeader(r, s.req)
	if match.isComplete() || s.best.isComplete() {
		return match
	}
	if withMerged := r.FilledDown(); withMerged != nil {
		return matchHeader(withMerged, s.req)
	}
	return match
}

// mustBeFirstRow reports whether the table starts at a record, whatever follows. It does if the flags give every column
// by number, since no header could then show a later record to be better. Only a title in one cell is passed over.
func (s *search) mustBeFirstRow(r *record.Record, match *headerMatch) bool {
	if s.req.options.NoHeader {
		return true
	}
	isLoneTitle := filled(r) <= 1 && match.named == 0
	return !s.req.needsNames() && match.isComplete() && !isLoneTitle
}

// isTitleOrData reports whether a record is no header, whichever fields it seems to name.
func (s *search) isTitleOrData(r *record.Record, match *headerMatch) bool {
	if filled(r) == 1 {
		return s.isTitleOrEntry(match)
	}
	// Any two of three signs make a row of data: a figure, as many cells as the record above, and a faint match.
	hasFigure := slices.ContainsFunc(r.Cells, s.isFigureOfData)
	isLikeRowAbove := filled(r) == s.filledAbove
	if hasFigure && isLikeRowAbove {
		return true
	}
	hasEither := hasFigure || isLikeRowAbove
	return hasEither && match.isFaint()
}

// isTitleOrEntry is isTitleOrData for a record of one cell.
func (s *search) isTitleOrEntry(match *headerMatch) bool {
	if s.tried == 1 {
		return false
	}
	if match.isFaint() {
		return true
	}
	// In a plain list it is an entry, even one called "Product", unless only a title and a gap stand above it.
	isBelowTitle := s.tried == 2 && s.filledAbove == 0
	return s.req.shape.MayBeList && !isBelowTitle
}

// isFigureOfData is isFigure, but for the dates that may head the columns of --across.
func (s *search) isFigureOfData(text []byte) bool {
	mayBeHeader := s.req.options.AcrossField != "" && notation.IsPlainDate(cell.Trim(text))
	return isFigure(text) && !mayBeHeader
}
