package totals

import (
	"slices"
	"testing"

	"github.com/tally/tally/store/internal/db"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listenToNothing(int64, [2][]string) error { return nil }

// noUpkeep leaves the totals to the test.
type noUpkeep struct{}

func (noUpkeep) Before(*db.Tx, bool) error { return nil }
func (noUpkeep) After(*db.Tx) error        { return nil }

// afterEdit returns a function that makes an edit to four summed sales, calls check, and undoes the edit.
func afterEdit(t *testing.T) func(edit string, check func(*db.Tx, State)) {
	database := db.NewInMemory(noUpkeep{})
	t.Cleanup(database.Close)
	must(t, database.Write(t.Context(), db.Create, func(tx *db.Tx) error {
		must(t, tx.Exec(`
			INSERT INTO sales (kiosk, flavor, scoops, date, time) VALUES
			  ('Pier', 'Mint', 1, '2026-01-02', '09:00:00'),
			  ('Pier', 'Mint', 2, '2026-03-15', '09:30:00'),
			  ('Park', 'Mint', 4, '2026-03-15', NULL),
			  ('Pier', 'Lime', 8, NULL, NULL)`))
		must(t, SumAgain(tx, Sales, listenToNothing))
		return Seal(tx)
	}))
	return func(edit string, check func(*db.Tx, State)) {
		must(t, database.Read(t.Context(), func(tx *db.Tx) error {
			must(t, tx.Exec(edit))
			state, err := StateOf(tx, Sales.Name)
			must(t, err)
			check(tx, state)
			return nil
		}))
	}
}

const (
	noEdit      = "SELECT 1"
	addColumn   = "ALTER TABLE sales ADD note TEXT;"
	uniqueIndex = "CREATE UNIQUE INDEX mine ON sales (scoops);"
)

func TestStateAfterAnEdit(t *testing.T) {
	try := afterEdit(t)
	for _, c := range []struct {
		edit string
		want State
	}{
		{noEdit, State{Intact: true}},
		{"UPDATE sales SET scoops = 3 WHERE id = 1", State{Intact: true, Edited: true}},
		{"INSERT INTO sales (kiosk, flavor, scoops) VALUES ('a', 'b', 1)", State{Intact: true, Edited: true}},
		{uniqueIndex, State{Intact: true}},
		{uniqueIndex + "DELETE FROM sales WHERE id = 1", State{Intact: true, Edited: true, Hidden: true}},
		{addColumn, State{Intact: true}},
		{addColumn + "ALTER TABLE sales ADD other TEXT", State{}},
		{"DROP TRIGGER tally_sales_updating", State{}},
		{"UPDATE tally_cache SET stamp = stamp + 1", State{}},
	} {
		try(c.edit, func(_ *db.Tx, got State) {
			c.want.lastID = 4
			if got != c.want {
				t.Errorf("after %s: got %+v, want %+v", c.edit, got, c.want)
			}
		})
	}
}

func TestSumsAreRightAfterAnEditAndOnceItIsTakenIn(t *testing.T) {
	pier := [2][]string{{"Pier"}, nil}
	queries := []Query{
		{},
		{Period: days("2026-01-03", "2026-06-02")},
		{Period: days("2026-03-15", "2026-03-15"), Only: pier},
		{By: Weekday | Hour},
		{By: Date | Hour, Only: pier},
	}
	scoops := func(tx *db.Tx) (all []int64) {
		for _, q := range queries {
			q.Log = Sales
			q.Through = Amount
			totals, err := NewSnapshot(tx).Sum(q)
			must(t, err)
			var sum int64
			for _, total := range totals {
				sum += total.Sums[Amount]
			}
			all = append(all, sum)
		}
		return all
	}
	try := afterEdit(t)
	for edit, want := range map[string][]int64{
		noEdit: {15, 6, 2, 3, 3},
		"UPDATE sales SET date = '2026-03-15' WHERE id = 1":                {15, 7, 3, 3, 3},
		"UPDATE sales SET kiosk = 'Park' WHERE id = 2":                     {15, 6, 0, 3, 1},
		"DELETE FROM sales WHERE id IN (2, 4)":                             {5, 4, 0, 1, 1},
		"INSERT INTO sales (kiosk, flavor, scoops) VALUES ('a', 'b', 16)":  {31, 6, 2, 3, 3},
		"UPDATE sales SET time = '10:00:00', scoops = 32 WHERE scoops = 4": {43, 34, 2, 35, 3},
	} {
		try(edit, func(tx *db.Tx, state State) {
			if got := scoops(tx); !slices.Equal(got, want) {
				t.Errorf("after %s: got %v, want %v", edit, got, want)
			}
			must(t, TakeInEdits(tx, Sales, state, listenToNothing))
			if got := scoops(tx); !slices.Equal(got, want) {
				t.Errorf("after taking in %s: got %v, want %v", edit, got, want)
			}
		})
	}
}

func TestVerify(t *testing.T) {
	try := afterEdit(t)
	for edit, want := range map[string][]string{
		noEdit: nil,
		"UPDATE sales SET scoops = 3 WHERE id = 1":                       nil,
		"UPDATE tally_blocks SET first_date = '2020-01-01'":              nil,
		"UPDATE tally_blocks SET first_date = '2026-01-03'":              {"tally_blocks"},
		"UPDATE tally_blocks SET last_date = '2026-03-14'":               {"tally_blocks"},
		"UPDATE tally_blocks SET rows = 5":                               {"tally_blocks"},
		"UPDATE tally_sales_totals SET scoops = 0 WHERE parts = 0":       {"tally_sales_totals"},
		"UPDATE tally_sales_totals SET kiosk = 'x' WHERE kiosk = 'Park'": {"tally_sales_totals"},
	} {
		try(edit, func(tx *db.Tx, state State) {
			got, err := Verify(tx, Sales, state)
			must(t, err)
			if !slices.Equal(got, want) {
				t.Errorf("after %s: got %v, want %v", edit, got, want)
			}
		})
	}
}
