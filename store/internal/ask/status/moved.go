package status

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/ledger"
)

// dropMoved leaves out each kiosk or runner whose files have moved to another source, and that has none left in this
// one. Here it would be stale for ever. loads are all those of this source.
func (g *gatherer) dropMoved(loads []int64, allSources []string) error {
	others := slices.DeleteFunc(slices.Clone(allSources), func(source string) bool { return source == g.key })
	if len(others) == 0 {
		return nil
	}
	here, err := ledger.InFilesOf(g.tx, g.table, g.key)
	if err != nil {
		return err
	}
	elsewhere, err := ledger.InFilesOf(g.tx, g.table, others...)
	if err != nil {
		return err
	}
	isHere, isElsewhere := setOf(here), setOf(elsewhere)
	movedLoads := slices.DeleteFunc(slices.Clone(loads), func(id int64) bool { return isHere[id] || !isElsewhere[id] })
	moved, err := g.keysIn(movedLoads)
	if err != nil || len(moved) == 0 {
		return err
	}
	staying, err := g.keysIn(here)
	if err != nil {
		return err
	}
	for key := range moved {
		if facts := g.found.byKey[key]; facts != nil && facts.refused == 0 && !staying[key] {
			delete(g.found.byKey, key)
			g.found.hasUnlisted = true
		}
	}
	return nil
}

// keysIn returns the keys of the kiosks or runners that some loads have rows of.
func (g *gatherer) keysIn(loads []int64) (map[string]bool, error) {
	if len(loads) == 0 {
		return nil, nil
	}
	counts, err := g.countRows(loads)
	if err != nil {
		return nil, err
	}
	resolved, err := g.resolve(slices.Collect(maps.Keys(counts)))
	keys := map[string]bool{}
	for _, name := range resolved {
		keys[cell.Key(name.Name)] = true
	}
	return keys, err
}

func setOf(ids []int64) map[int64]bool {
	set := make(map[int64]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
