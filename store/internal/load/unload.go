package load

import (
	"context"
	"maps"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/tables"
)

// Unload undoes the loads with some ids and every load of some files, or none. It returns them newest first.
func Unload(ctx context.Context, database *db.DB, ids []int64, files []string) (results []api.Unloaded, err error) {
	err = database.Write(ctx, db.Existing, func(t *db.Tx) error {
		standing, err := readStandingLoads(t)
		if err != nil {
			return err
		}
		chosen, err := standing.choose(ids, files)
		if err != nil || chosen == nil {
			return err
		}
		needs, err := ledger.Needs(t, chosen)
		if err != nil {
			return err
		}
		if needs != nil {
			return standing.refusal(chosen, needs)
		}
		results, err = undo(t, standing, chosen)
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// undo undoes some loads, which are newest first.
func undo(t *db.Tx, standing *standingLoads, ids []int64) (results []api.Unloaded, err error) {
	byTable := map[string][]int64{}
	for _, id := range ids {
		table := standing.byID[id].Table
		byTable[table] = append(byTable[table], id)
	}
	counts := map[int64]ledger.Undone{}
	for _, table := range tables.All {
		more, err := undoInTable(t, table, byTable[table.Name])
		if err != nil {
			return nil, err
		}
		maps.Copy(counts, more)
	}
	deleted, err := ledger.Delete(t, ids)
	if err != nil {
		return nil, err
	}
	var locator forgotten.Locator
	for _, id := range ids {
		load := standing.byID[id]
		result := api.Unloaded{
			ID: id, Table: load.Table, File: load.File, Rows: load.Rows, First: load.First, Last: load.Last,
			WasUpdated: deleted[id].WasStamped,
		}
		if count, isOfLog := counts[id]; isOfLog {
			result.Rows = count.Removed
			result.Restored = count.Restored
		}
		for _, stored := range deleted[id].Paths {
			if path := locator.Locate(stored); !isGone(path) {
				result.Reloadable = append(result.Reloadable, path)
			}
		}
		results = append(results, result)
	}
	return results, catalogue.Prune(t, ledger.Besides(ids...))
}

// undoInTable undoes what some loads did to their table, and to its catalogue. Only a log has counts.
func undoInTable(t *db.Tx, table *tables.Table, ids []int64) (counts map[int64]ledger.Undone, err error) {
	if ids == nil {
		return nil, nil
	}
	err = inSession(t, table, func(s *session) (err error) {
		if !table.IsCatalogue() {
			counts, err = s.log(table.Fields).Undo(ids)
		}
		if err != nil || s.catalogue() == nil {
			return err
		}
		return catalogue.Withdraw(t, s.catalogue(), ids...)
	})
	return counts, err
}
