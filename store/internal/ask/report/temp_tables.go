package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
)

// tempTables are the temporary tables of one transaction.
type tempTables struct {
	tx *db.Tx
	// made holds each table by its purpose and its columns.
	made map[string]*tempTable
}

// tempLayout describes a temporary table.
type tempLayout struct {
	// purpose starts its name. Tables that are in use at once differ in it.
	purpose string
	// columns are as CREATE TABLE takes them.
	columns []string
	// isKeyed is set if rows are looked up by a PRIMARY KEY. Storing them in its order saves one seek of two.
	isKeyed bool
}

type tempTable struct {
	name string
	// cells are those of its rows, one row after another.
	cells []db.Value
	// madeFrom is set if they are a list's.
	madeFrom listSource
}

// listSource is what decides the cells of a table that lists names.
type listSource struct {
	chosen listID
	// categories is set if the names are rolled up.
	categories *names.Categories
}

// fill makes a table hold just some cells, one row after another, and returns its name. For one layout that name stays
// the same, so that a query is prepared only once for all its groups.
func (t *tempTables) fill(layout tempLayout, cells []db.Value) (name string, err error) {
	t.tx.StopQuery()
	table, err := t.tableFor(layout)
	if err != nil {
		return "", err
	}
	if slices.Equal(table.cells, cells) {
		return table.name, nil
	}
	if len(table.cells) > 0 {
		if err := t.tx.Exec("DELETE FROM " + table.name); err != nil {
			return "", err
		}
	}
	table.cells = cells
	_, err = t.tx.BulkValues("INSERT OR FAIL INTO "+table.name+" "+db.ValuesList, len(layout.columns), cells)
	return table.name, err
}

// fillList is fill for a list of names, which is mostly the same for every group. It asks for the cells only if the
// table was last filled from another source.
func (t *tempTables) fillList(layout tempLayout, from listSource, cells func() []db.Value) (name string, err error) {
	t.tx.StopQuery()
	table, err := t.tableFor(layout)
	if err != nil {
		return "", err
	}
	if table.madeFrom == from {
		return table.name, nil
	}
	table.madeFrom = from
	return t.fill(layout, cells())
}

// tableFor returns the table of a layout, which it makes if need be.
func (t *tempTables) tableFor(layout tempLayout) (*tempTable, error) {
	columns := "(" + strings.Join(layout.columns, ", ") + ")"
	key := layout.purpose + columns
	if table := t.made[key]; table != nil {
		return table, nil
	}
	table := &tempTable{name: fmt.Sprintf("temp.%s_%d", layout.purpose, len(t.made))}
	create := "CREATE TABLE " + table.name + " " + columns
	if layout.isKeyed {
		create += " WITHOUT ROWID"
	}
	if err := t.tx.Exec(create); err != nil {
		return nil, err
	}
	t.made[key] = table
	return table, nil
}
