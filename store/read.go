package store

import (
	"cmp"
	"context"
	"time"

	"github.com/tally/tally/store/internal/ask/report"
	"github.com/tally/tally/store/internal/calendar"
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

// Local returns a moment in the database's time zone, which is that of the stored dates. If the database has none
// that is known, the moment stays in its own.
func (r *Reader) Local(moment time.Time) (time.Time, error) {
	name, err := ledger.Zone(r.tx)
	if location := calendar.Zone(name); location != nil {
		moment = moment.In(location)
	}
	return moment, r.tx.Trusted(err)
}

// dated returns a selection whose today is that of the database's time zone.
func (r *Reader) dated(s Selection) (_ Selection, err error) {
	s.Now, err = r.Local(cmp.Or(s.Now, time.Now()))
	return s, err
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
