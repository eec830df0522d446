package store

import (
	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/ask/report"
)

type (
	// Grid is a ranking with a row for each name, and a column for each group.
	Grid = api.Grid
	// GridRow is a row of a Grid.
	GridRow = api.GridRow
)

// CheckPivot is Check for a report that is to be a Grid. That takes a subject and a figure, and a selection with By
// and without Compare.
func (d Definition) CheckPivot(s Selection, given ...string) error {
	return report.Definition(d).CheckPivot(s, given...)
}

// Pivot runs a ranking for each group of a selection, and returns it as a grid, with the report for its notes. The grid
// has every row, unless the selection has a Top.
func (r *Reader) Pivot(d Definition, s Selection) (*Grid, *Report, error) {
	s, err := r.dated(s)
	if err != nil {
		return nil, nil, err
	}
	grid, p, err := r.reports.Pivot(report.Definition(d), s)
	if err := r.tx.Trusted(err); err != nil {
		return nil, nil, err
	}
	return grid, reportOf(p), nil
}
