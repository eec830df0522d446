package load

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/tables"
)

// session is a transaction that changes one table.
type session struct {
	tx    *db.Tx
	table *tables.Table
	rows  *logs.Writer
	// firstLoad is the lowest id that a load of this session can have.
	firstLoad int64
	// hasUpgraded is set if the table has loads from before format 9.
	hasUpgraded bool
}

// inSession calls change with a session for a table.
func inSession(t *db.Tx, table *tables.Table, change func(*session) error) (err error) {
	s := &session{tx: t, table: table, rows: logs.NewWriter(t, table)}
	if s.firstLoad, err = ledger.NextID(t); err != nil {
		return err
	}
	if s.hasUpgraded, err = ledger.HasUpgraded(t, table); err != nil {
		return err
	}
	if err := change(s); err != nil {
		return err
	}
	return s.rows.Close()
}

// log returns the table with the record of its loads, for rows that have some fields.
func (s *session) log(fields []tables.Field) ledger.Log {
	return ledger.Log{Tx: s.tx, Table: s.table, Writer: s.rows, Fields: fields}
}

// catalogue returns the table itself if it is a catalogue, or else the log's catalogue, which may be nil.
func (s *session) catalogue() *tables.Table {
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
	} else {
		rows, err = s.rows.Count()
	}
	return rows, unmatched, err
}
