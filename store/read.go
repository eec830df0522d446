package store

import (
	"context"
	"time"

	"github.com/tally/tally/store/internal/ask/report"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/tables"
)

// Reader is the database as it was at one moment.
type Reader struct {
	tx      *db.Tx
	reports *report.Reader
}

// Read calls use with a view of the database that no load can change. It never
// waits for a load, and needs only permission to read the file.
//
// If a method of the Reader returns an error, use must return it, and may be
// called again. So it should print nothing until it has its last Result.
func (s *Store) Read(ctx context.Context, use func(*Reader) error) error {
	return s.db.Read(ctx, func(t *db.Tx) error { return use(&Reader{t, report.NewReader(t)}) })
}

// Loads lists the loads, with the columns of `tally loads`.
func (r *Reader) Loads() (*Result, error) { return r.Query(Statement{SQL: ledger.List}) }

// LastLoaded returns when a table was last loaded, or the zero time.
func (r *Reader) LastLoaded(table string) (time.Time, error) {
	if tables.Find(table) == nil {
		return time.Time{}, nil
	}
	at, err := ledger.LastLoaded(r.tx, tables.Find(table))
	return at, r.tx.Trusted(err)
}
