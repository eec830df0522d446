package stage

import (
	"cmp"

	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

// readTable reads a file with columns. A cell with two readings, such as
// 01/02/2026, gets the likelier one. If a later cell of its column proves that
// wrong, the file is read again. So it is if the sums show totals among its rows.
func readTable(s *Spool, in *input.File, target *dataset.Table, options Options) (*File, error) {
	options.Columns.Unit = options.Units[""]
	table, err := columns.Find(in, target.Shape(), withLogColumns(in, target, options.Columns))
	if table == nil || err != nil {
		return &File{Rows: &Rows{spool: s}}, err
	}
	var totals map[int]bool
	for {
		rows, err := table.Open()
		if err != nil {
			return nil, err
		}
		requests, err := newRequests(in.Format, rows, target, options)
		if err != nil {
			return nil, err
		}
		p := newPass(s, requests, rows, target, options, totals)
		if err := cmp.Or(p.run(), p.batcher.finish()); err != nil {
			return nil, err
		}
		totals = p.totals.missed()
		if len(totals) > mostCandidates/2 {
			return nil, &input.Error{Cause: "the file is over the limit of 50,000 totals rows", Hint: "export it without totals, or in parts"}
		}
		if totals != nil || p.parser.overturned(&options) {
			continue
		}
		// Bad rows come first: mending them may settle a doubt.
		if p.file.BadCount > 0 && !options.SkipBad {
			return p.file, p.parser.distances.tooFar()
		}
		return p.file, p.parser.doubts(p.file)
	}
}
