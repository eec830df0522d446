package stage

import (
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

// Web holds the flags that are about a site's pages and visits.
type Web struct {
	KeepQuery, TidyPaths, NoBots, NoAssets bool
}

// pageCode returns the code that an address is stored as.
func (w Web) pageCode(address string) string { return cell.PageCode(address, w.KeepQuery) }

// requests tells the visits in a table from the records that are passed over.
type requests struct {
	target *dataset.Table
	format input.Format
}

func newRequests(format input.Format, _ *columns.Table, target *dataset.Table, _ Web) *requests {
	return &requests{target, format}
}

// skips reports whether a record is no visit.
func (q *requests) skips(r *input.Record) bool {
	return q.target.Skips != nil && q.target.Skips(q.format, r)
}

// finish adds to a file what the records have shown.
func (q *requests) finish(f *File) { f.IsAccessLog = q.format == input.Log }

// inZone has a column's dates take their day in a zone, if there is one.
func inZone(*cell.Dates, *time.Location) {}
