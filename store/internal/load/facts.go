package load

import (
	"cmp"
	"os"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// gather returns what the database knows that could bear on a file.
func gather(s *session, file *overlap.File) (overlap.Facts, error) {
	earlier, err := ledger.Related(s.tx, s.table, &file.Print)
	stored := history{s.tx, s.table, ledger.NewOrigins(s.tx)}
	return overlap.Facts{File: file, Earlier: earlier, Ledger: stored, FirstOfCommand: s.firstLoad}, err
}

// history is the overlap.Ledger of a log.
type history struct {
	tx      *db.Tx
	log     *dataset.Table
	origins *ledger.Origins
}

func (h history) Chunks(series int64, span cell.Span, use func(overlap.Chunk) bool) error {
	return ledger.Chunks(h.tx, series, span, use)
}

func (h history) Records(loads []int64, span cell.Span, use func(stage.Record) bool) error {
	first, last, err := ledger.RowIDs(h.tx, loads)
	if err != nil {
		return err
	}
	var fillErr error
	err = logs.Records(h.tx, h.log, loads, logs.IDs{First: first, Last: last}, span, func(r stage.Record) bool {
		fillErr = h.origins.Fill(&r)
		return fillErr == nil && use(r)
	})
	return cmp.Or(err, fillErr)
}

func (history) StillThere(p *overlap.Print) bool {
	info, err := os.Stat(p.Path)
	// Opening what is now a pipe would wait for ever.
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	digest, err := digestFile(p.Path, info.Size())
	return err == nil && digest == p.Bytes
}
