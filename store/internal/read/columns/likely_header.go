package columns

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// This file finds a header by its place, for a table whose headers tally does not know.

// likelyHeader returns the record that stands above a view's data, and looks like a header. If the data starts with no
// such record above it, isData is set and the record is its first. It returns nil if no record is plainly data.
func likelyHeader(view record.View, req *request) (r *record.Record, isData bool, err error) {
	top, err := topRecords(view)
	if err != nil {
		return nil, false, err
	}
	var widths []int
	for _, r := range top {
		if holdsValue(r, req) {
			widths = append(widths, filled(r))
		}
	}
	if widths == nil {
		return nil, false, nil
	}
	slices.Sort(widths)
	usual := widths[len(widths)/2]
	// A title, or a label and its value, fills fewer cells than the data does.
	isFull := func(r *record.Record) bool { return filled(r) >= usual || filled(r) > max(usual/2, labelAndValue) }
	start := slices.IndexFunc(top, func(r *record.Record) bool { return isFull(r) && holdsValue(r, req) })
	for _, above := range slices.Backward(top[:start]) {
		if isFull(above) {
			return above, false, nil
		}
	}
	return top[start], true, nil
}

// topRecords returns a view's first records that are neither blank nor comments, within the limits of a sample.
func topRecords(view record.View) (top []*record.Record, err error) {
	records, err := view.Open()
	if err != nil {
		return nil, unlessEndOrFault(err)
	}
	size := 0
	for len(top) < maxSampleRecords && size < maxSampleBytes {
		r, err := records.Next()
		if err != nil {
			return top, unlessEndOrFault(err)
		}
		if !isBlank(r) && !isLoneComment(r) {
			size += sizeInMemory(r)
			top = append(top, r.Clone())
		}
	}
	return top, nil
}

// holdsValue reports whether a record has a figure, an amount of money or a sure value of some field, as a header
// seldom does.
func holdsValue(r *record.Record, req *request) bool {
	for _, text := range r.Cells {
		text = cell.Trim(text)
		isSure := func(f Field) bool { return f.isSurelyValue(text) }
		if isFigure(text) || notation.LooksLikeMoney(text) || slices.ContainsFunc(req.shape.Fields, isSure) {
			return true
		}
	}
	return false
}
