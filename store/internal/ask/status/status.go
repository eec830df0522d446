// Package status says how each source stands: whose rows it has brought, up to what day, and which of its files were
// refused. It takes a Watch for each source, and gives a Standing for each of its kiosks or runners. It owns no table,
// and only reads.
//
// Start with Of, below. gather.go finds the facts, and judge.go decides what state they amount to.
package status

import (
	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Of returns the standings of some sources on a day: source by source, and in the order of their names within each.
// It fails with ErrBadOption if a Watch names no table.
func Of(t *db.Tx, watches []api.Watch, today string) (standings []api.Standing, err error) {
	resolver, err := names.NewResolver(t)
	if err != nil {
		return nil, err
	}
	masks, err := forgotten.Read(t)
	if err != nil {
		return nil, err
	}
	var allSources []string
	for _, w := range watches {
		allSources = append(allSources, masks.Setting(cell.Key(w.Source)))
	}
	for i, w := range watches {
		table := tables.Find(w.Table)
		if table == nil {
			return nil, problem.BadOption(w.Table+" is not a table", "")
		}
		g := &gatherer{tx: t, resolver: resolver, watch: w, key: allSources[i], table: table, today: today}
		found, err := g.gather(allSources)
		if err != nil {
			return nil, err
		}
		standings = append(standings, judge(w, found, today)...)
	}
	return standings, nil
}
