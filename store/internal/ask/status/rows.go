package status

import (
	"slices"

	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/logs"
	"github.com/tally/tally/store/internal/keep/totals"
)

// This file counts a source's rows, and reads as few of them as it can. The totals do not say which load a row came
// from. But if a source has most of a log, its counts are the totals less the other rows.

// countRows counts the rows that some loads have or, if loads is nil, all rows. A row that two exports share counts for
// the loads of each.
func (g *gatherer) countRows(loads []int64) (map[string]*logs.RowCount, error) {
	counter := logs.Counter{Tx: g.tx, Log: totals.Find(g.table.Name), Today: g.today}
	state, err := g.resolver.Totals.State(counter.Log.Name)
	if err != nil {
		return nil, err
	}
	if loads == nil && state.IsTrusted() {
		return countFromTotals(g.resolver.Totals, counter.Log, g.today)
	}
	if loads == nil {
		return counter.All()
	}
	chosen, err := g.rowsOf(loads)
	if err != nil {
		return nil, err
	}
	if !state.IsTrusted() {
		return counter.Chosen(chosen, append(eachAlone(chosen.Shared), chosen.IDs))
	}
	return g.countChosen(counter, chosen)
}

func (g *gatherer) rowsOf(loads []int64) (*logs.Chosen, error) {
	first, last, err := ledger.RowIDs(g.tx, loads)
	if err != nil {
		return nil, err
	}
	shared, err := ledger.SharedRows(g.tx, g.table, loads)
	return &logs.Chosen{Loads: loads, IDs: logs.IDs{First: first, Last: last}, Shared: shared}, err
}

// countChosen is for a log whose edits have all been noted.
func (g *gatherer) countChosen(counter logs.Counter, chosen *logs.Chosen) (map[string]*logs.RowCount, error) {
	own, others, err := g.stretches(chosen.Loads)
	if err != nil {
		return nil, err
	}
	edited, err := ledger.EditedRows(g.tx, g.table)
	if err != nil {
		return nil, err
	}
	if idsIn(own) > idsIn(others) {
		all, err := countFromTotals(g.resolver.Totals, counter.Log, g.today)
		if err != nil {
			return nil, err
		}
		foreign, err := counter.Others(chosen, slices.Concat(logs.AllBut(own), eachAlone(edited)))
		if err != nil || subtract(all, foreign) {
			return all, err
		}
	}
	return counter.Chosen(chosen, slices.Concat(logs.AllBut(others), eachAlone(edited), eachAlone(chosen.Shared)))
}

// stretches returns the ledger's Stretches of some loads, and those of all the others.
func (g *gatherer) stretches(loads []int64) (own, others []logs.IDs, err error) {
	all, err := ledger.Stretches(g.tx, g.table)
	isOwn := setOf(loads)
	for _, stretch := range all {
		if isOwn[stretch.Load] {
			own = append(own, stretch.IDs)
		} else {
			others = append(others, stretch.IDs)
		}
	}
	return own, others, err
}

// subtract takes the counts of some rows from those of all. It reports false, and leaves all spoilt, if a name's last
// date may have gone with them.
func subtract(all, some map[string]*logs.RowCount) (isKnown bool) {
	for spelling, less := range some {
		count := all[spelling]
		switch {
		case count == nil:
			// Only totals that were damaged can lack it.
			return false
		case count.Rows == less.Rows:
			delete(all, spelling)
		case less.IsDated && less.LastDate == count.LastDate:
			return false
		default:
			count.Rows -= less.Rows
		}
	}
	return true
}

func idsIn(ranges []logs.IDs) (count int64) {
	for _, ids := range ranges {
		count += ids.Len()
	}
	return count
}

func eachAlone(ids []int64) (ranges []logs.IDs) {
	for _, id := range ids {
		ranges = append(ranges, logs.IDs{First: id, Last: id})
	}
	return ranges
}
