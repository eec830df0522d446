package db

import (
	"slices"
	"testing"
)

func TestRowsAreCopiedOnceThatPays(t *testing.T) {
	tx := scratchTx(t)
	must(t, tx.Exec("INSERT INTO t (a) VALUES (3), (1), (2)"))
	copies := NewSortedCopies(tx)
	search := Search{Rows: "SELECT a FROM t", Column: "a"}
	tableFor := func(s Search, share float64) string {
		table, err := copies.For(s, share)
		must(t, err)
		return table
	}
	for range 2 * passesPerCopy {
		if table := tableFor(search, 0.5); table != "" {
			t.Fatalf("%s was made too early", table)
		}
	}
	table := tableFor(search, 0.5)
	rows, err := All[int](tx, "SELECT a FROM "+table)
	if !slices.Equal(rows, []int{1, 2, 3}) || err != nil {
		t.Errorf("the copy holds %v, %v", rows, err)
	}
	if again := tableFor(search, 1); again != table {
		t.Errorf("%s was made again as %q", table, again)
	}
	other := tableFor(Search{Rows: "SELECT a FROM t WHERE a > 1", Column: "a"}, passesPerCopy+1)
	if other == "" || other == table {
		t.Errorf("other rows have the table %q", other)
	}
}
