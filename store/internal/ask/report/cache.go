package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

// This file defines the relations from the totals, in temporary tables. That is how tally itself runs a report.

// fromCache returns the query of a relation. It holds until the same side of a comparison is defined again.
func (p *plan) fromCache(r relation, s Selection, side string) (string, error) {
	name := "tally_" + r.name + "_" + side
	switch {
	case r.isView():
		return p.overViews(r, s)
	case r.isBigrams():
		return p.bigrams(name, s)
	case r.log == nil:
		table, err := p.fillList(name, r.kinds[0], s)
		if p.needsSale(r, s) {
			table += " WHERE " + hasSale
		}
		return "SELECT * FROM " + table, err
	}
	table, err := p.fillSums(name, r.log, p.columns[r.name], r.narrow(s))
	return "SELECT * FROM " + table, err
}

func (r *Reader) fillSums(name string, log *totals.Log, columns []column, s Selection) (table string, err error) {
	q, layout := totals.Query{Log: log}, []string{}
	for _, c := range columns {
		q.By, q.Through = q.By|c.by, max(q.Through, c.through)
		// Without a type, SQLite would not index a column for a join.
		layout = append(layout, c.name+map[bool]string{true: " TEXT", false: " INTEGER"}[c.by&(totals.First|totals.Second) != 0])
	}
	sums, err := r.sum(q, s)
	if err != nil {
		return "", err
	}
	cells := make([]db.Value, 0, len(sums)*len(columns))
	for i := range sums {
		for _, c := range columns {
			cells = append(cells, c.value(&sums[i]))
		}
	}
	return r.fill(name, layout, "", cells)
}

func (r *Reader) fillList(name, kind string, s Selection) (table string, err error) {
	spellings, err := r.naming.Of(kind)
	if err != nil {
		return "", err
	}
	names := spellings.Listed(*s.names(kind))
	cells := make([]db.Value, 0, 2*len(names))
	for _, listed := range names {
		cells = append(cells, db.Str(listed.Text), db.Str(listed.Key))
	}
	return r.fill(name, []string{kind + " TEXT PRIMARY KEY", "key TEXT"}, byKey, cells)
}

// scratch is a temporary table, with the cells of its rows.
type scratch struct {
	table string
	cells []db.Value
}

// byKey is the option of a table in which rows are looked up by their key. It saves one seek of two.
const byKey = "WITHOUT ROWID"

// fill makes a temporary table hold just some cells, row after row, and returns its name.
// From one group to the next that name is the same, so that the query is prepared only once.
func (r *Reader) fill(name string, layout []string, option string, cells []db.Value) (table string, err error) {
	columns := strings.Join(layout, ", ")
	held, exists := r.scratch[name+columns]
	r.tx.StopQuery()
	switch {
	case !exists:
		held.table = fmt.Sprintf("temp.%s_%d", name, len(r.scratch))
		err = r.tx.Exec("CREATE TABLE " + held.table + " (" + columns + ") " + option)
	case slices.Equal(held.cells, cells):
		return held.table, nil
	default:
		err = r.tx.Exec("DELETE FROM " + held.table)
	}
	if err != nil {
		return "", err
	}
	r.scratch[name+columns] = scratch{held.table, cells}
	_, err = r.tx.BulkValues("INSERT OR FAIL INTO "+held.table+" "+db.Rows, len(layout), cells)
	return held.table, err
}
