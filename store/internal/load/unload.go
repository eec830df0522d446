package load

import (
	"context"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/logs"
	"github.com/tally/tally/store/internal/problem"
)

// Unloaded says what Unload took back.
type Unloaded struct {
	Table, File string
	Rows        int64
}

// Unload undoes one load.
func Unload(ctx context.Context, database *db.DB, id int64) (u Unloaded, err error) {
	err = database.Write(ctx, db.Existing, func(t *db.Tx) error {
		load, err := ledger.Find(t, id)
		if err != nil {
			return err
		}
		table := dataset.Find(load.Table)
		if table == nil {
			return problem.BadOption(fmt.Sprintf("no load has the id %d", id), "`tally loads` lists them")
		}
		return inSession(t, table, func(s *session) (err error) {
			u, err = s.unload(load)
			return err
		})
	})
	return u, err
}

func (s *session) unload(load ledger.Load) (Unloaded, error) {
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
	if list := s.catalogue(); list != nil {
		if err := catalogue.Withdraw(s.tx, list, load.ID); err != nil {
			return u, err
		}
	}
	s.history = nil
	if err := ledger.Delete(s.tx, load.ID); err != nil {
		return u, err
	}
	return u, catalogue.Prune(s.tx, ledger.Besides(load.ID))
}

// replace unloads the latest load of a file's path, with the loads that it
// continues. It returns the mode to load the file in: that of what it replaces.
func (s *session) replace(f *file, r *Result) (Mode, error) {
	ids, err := ledger.Chain(s.tx, s.table, f.path, scopeOf(f.reading.Columns))
	if err != nil {
		return 0, err
	}
	if len(ids) == 0 {
		return Recognise, s.warnNothingToReplace(f, r)
	}
	if f.Count == 0 {
		return 0, problem.Fail(problem.ErrBadInput, problem.Problem{
			File:  f.name,
			Cause: "holds no rows to put in place of the earlier ones",
			Hint:  fmt.Sprintf("if they are to go, `tally unload %d`", ids[0]),
		})
	}
	merged, err := ledger.WasMerged(s.tx, ids[0])
	if err != nil {
		return 0, err
	}
	for _, id := range ids {
		load, err := ledger.Find(s.tx, id)
		if err == nil {
			_, err = s.unload(load)
		}
		if err != nil {
			return 0, err
		}
	}
	slices.Reverse(ids)
	r.Replaced = ids
	if merged {
		return Merge, nil
	}
	return Recognise, nil
}

// warnNothingToReplace warns if the rows to correct may have come from another path.
func (s *session) warnNothingToReplace(f *file, r *Result) error {
	others, err := ledger.HasDays(s.tx, s.table, f.Span)
	if others {
		r.warn(problem.Problem{
			Cause: "no load has this path, so --replace undid nothing",
			Hint:  "if it corrects a file that had another name, find that in `tally loads` and unload it",
		})
	}
	return err
}
