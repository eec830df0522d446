package load

import (
	"cmp"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/totals"
)

// session is a transaction that changes one table.
type session struct {
	tx    *db.Tx
	table *dataset.Table
	rows  *logs.Writer
	// firstLoad is the lowest id that a load of this session can have.
	firstLoad int64
}

// inSession calls change with the ledger, names and titles up to date, and leaves them so.
func inSession(t *db.Tx, table *dataset.Table, change func(*session) error) error {
	first, err := ledger.NextID(t)
	if err != nil {
		return err
	}
	if err := recoverPrints(t, table); err != nil {
		return err
	}
	if err := catalogue.CatchUp(t); err != nil {
		return err
	}
	s := &session{t, table, logs.NewWriter(t, table), first}
	if err := change(s); err != nil {
		return err
	}
	if err := s.rows.Close(); err != nil {
		return err
	}
	return catalogue.CatchUp(t)
}

// recoverPrints makes again any prints that a copy of the database has lost.
func recoverPrints(t *db.Tx, table *dataset.Table) error {
	loads, err := ledger.Unprinted(t, table)
	if len(loads) == 0 {
		return err
	}
	ids, err := logs.IDsByLoad(t, table)
	if err != nil {
		return err
	}
	for _, load := range loads {
		// A load that has no rows gets the empty range from 1 to 0.
		rows := cmp.Or(ids[load], logs.IDs{First: 1})
		if err := ledger.Recover(t, load, rows.First, rows.Last); err != nil {
			return err
		}
	}
	return nil
}

// catalogue returns the table itself if it is a catalogue, or else the log's catalogue, which may be nil.
func (s *session) catalogue() *dataset.Table {
	if s.table.IsCatalogue() {
		return s.table
	}
	return s.table.Catalogue
}

// count counts the table's rows, and the visits that match no page.
func (s *session) count() (rows, unmatched int64, err error) {
	unmatched, err = catalogue.Unmatched(s.tx, s.catalogue())
	if err != nil {
		return 0, 0, err
	}
	if s.table.IsCatalogue() {
		rows, err = catalogue.Count(s.tx, s.table)
		return rows, unmatched, err
	}
	count, err := totals.CountRows(s.tx, s.table)
	return count.Rows, unmatched, err
}
