package load

import (
	"context"
	"fmt"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Unload undoes one load.
func Unload(ctx context.Context, database *db.DB, id int64) (result api.Unloaded, err error) {
	err = database.Write(ctx, db.Existing, func(t *db.Tx) error {
		load, err := ledger.Find(t, id)
		if err != nil {
			return err
		}
		table := tables.Find(load.Table)
		if table == nil {
			return problem.BadOption(fmt.Sprintf("no load has the id %d", id), "`tally loads` lists them")
		}
		result = api.Unloaded{Table: load.Table, File: load.File, Rows: load.Rows}
		return inSession(t, table, func(s *session) error { return unload(s, id, &result) })
	})
	return result, err
}

func unload(s *session, id int64, result *api.Unloaded) (err error) {
	if !s.table.IsCatalogue() {
		if err := refuseIfNeeded(s, id); err != nil {
			return err
		}
		result.Rows, result.Restored, err = s.log(s.table.Fields).Undo(id)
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

// refuseIfNeeded fails if a later load rests on one.
func refuseIfNeeded(s *session, id int64) error {
	later, err := ledger.Needing(s.tx, id)
	if err != nil || later.ID == 0 {
		return err
	}
	return problem.Fail(nil, problem.Problem{
		Cause: fmt.Sprintf("load %d cannot be undone: load %d (%s) is a later version of it", id, later.ID, later.File),
		Hint:  fmt.Sprintf("first `tally unload %d`", later.ID),
	})
}
