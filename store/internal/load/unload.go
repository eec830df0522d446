package load

import (
	"context"
	"fmt"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Unloaded says what Unload took back.
type Unloaded struct {
	Table, File string
	// Rows counts the rows removed, or the entries of a catalogue.
	Rows int64
	// Restored counts the rows put back as they were, which the load had changed or taken back.
	Restored int64
}

// Unload undoes one load.
func Unload(ctx context.Context, database *db.DB, id int64) (u Unloaded, err error) {
	err = database.Write(ctx, db.Existing, func(t *db.Tx) error {
		load, err := ledger.Find(t, id)
		if err != nil {
			return err
		}
		table := tables.Find(load.Table)
		if table == nil {
			return problem.BadOption(fmt.Sprintf("no load has the id %d", id), "`tally loads` lists them")
		}
		u = Unloaded{Table: load.Table, File: load.File, Rows: load.Rows}
		return inSession(t, table, func(s *session) error { return unload(s, id, &u) })
	})
	return u, err
}

func unload(s *session, id int64, u *Unloaded) error {
	if !s.table.IsCatalogue() {
		later, err := ledger.Needing(s.tx, id)
		if later.ID != 0 {
			return problem.Fail(nil, problem.Problem{
				Cause: fmt.Sprintf("load %d cannot be undone: load %d (%s) is a later version of it", id, later.ID, later.File),
				Hint:  fmt.Sprintf("first `tally unload %d`", later.ID),
			})
		}
		if err == nil {
			u.Rows, u.Restored, err = s.log(s.table.Fields).Undo(id)
		}
		if err != nil {
			return err
		}
	}
	if list := s.catalogue(); list != nil {
		if err := catalogue.Withdraw(s.tx, list, id); err != nil {
			return err
		}
	}
	if err := ledger.Delete(s.tx, id); err != nil {
		return err
	}
	return catalogue.Prune(s.tx, ledger.Besides(id))
}
