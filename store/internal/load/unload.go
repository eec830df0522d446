package load

import (
	"context"
	"fmt"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/problem"
)

// Unloaded says what Unload took back.
type Unloaded struct {
	Table, File    string
	Rows, Restored int64
}

// Unload undoes one load.
func Unload(ctx context.Context, database *db.DB, id int64) (u Unloaded, err error) {
	err = database.Write(ctx, db.Existing, func(t *db.Tx) error {
		name, err := ledger.TableOf(t, id)
		if err != nil {
			return err
		}
		table := dataset.Find(name)
		if table == nil {
			return problem.BadOption(fmt.Sprintf("no load has the id %d", id), "`tally loads` lists them")
		}
		return inSession(t, table, func(s *session) (err error) {
			u, err = unload(s, id)
			return err
		})
	})
	return u, err
}

func unload(s *session, id int64) (Unloaded, error) {
	load, err := ledger.Find(s.tx, id)
	if err != nil {
		return Unloaded{}, err
	}
	u := Unloaded{Table: load.Table, File: load.File, Rows: load.Rows}
	later, err := ledger.Needing(s.tx, load.ID)
	if err != nil {
		return u, err
	}
	if later.ID != 0 {
		return u, problem.Fail(nil, problem.Problem{
			Cause: fmt.Sprintf("load %d cannot be undone: load %d (%s) left rows out because of it", load.ID, later.ID, later.File),
			Hint:  fmt.Sprintf("first `tally unload %d`", later.ID),
		})
	}
	if !s.table.IsCatalogue() {
		u.Rows, err = s.rows.Remove(load.ID, logs.IDs{First: load.FirstRow, Last: load.LastRow})
		if err != nil {
			return u, err
		}
	}
	u.Restored, err = restore(s, id)
	if err != nil {
		return u, err
	}
	if list := s.catalogue(); list != nil {
		if err := catalogue.Withdraw(s.tx, list, load.ID); err != nil {
			return u, err
		}
	}
	if err := ledger.Delete(s.tx, load.ID); err != nil {
		return u, err
	}
	return u, catalogue.Prune(s.tx, ledger.Besides(load.ID))
}

// restore puts back the rows that a load took back, and counts them.
func restore(s *session, id int64) (total int64, err error) {
	loads, err := ledger.TakenFrom(s.tx, id)
	if err != nil {
		return 0, err
	}
	for _, from := range loads {
		restored, renumbered, err := s.rows.Restore(from, ledger.Taken(id, from))
		if err != nil {
			return 0, err
		}
		if err := ledger.Widen(s.tx, from, renumbered); err != nil {
			return 0, err
		}
		total += restored
	}
	return total, nil
}
