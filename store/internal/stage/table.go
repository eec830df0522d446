package stage

import (
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/staged"
)

// readTable reads a file with columns. It reads it again if the sums show totals among its
// rows, or if a later cell proves that one such as 01/02/2026 was given the wrong reading.
func readTable(s *Spool, in *input.File, target *dataset.Table, options Options) (*File, error) {
	options.Columns.Unit = options.Units[""]
	table, err := columns.Find(in, target.Shape(), withLogColumns(in, target, options.Columns))
	if table == nil || err != nil {
		return &File{Rows: &staged.Rows{Fields: target.Fields}}, err
	}
	var totals map[int]bool
	for {
		p, err := newPass(s, in.Format, table, target, options, totals)
		if err != nil {
			return nil, err
		}
		if err := p.run(); err != nil {
			return nil, err
		}
		p.file.Rows, err = p.batcher.writer.Close()
		if err != nil {
			return nil, err
		}
		totals = p.totals.missed()
		if len(totals) > mostTotals {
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
