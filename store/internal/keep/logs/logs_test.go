package logs

import (
	"math"
	"slices"
	"testing"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// afterEdit calls use with a new database on which a user has run some SQL.
func afterEdit(t *testing.T, edit string, use func(*db.Tx)) {
	t.Helper()
	must(t, db.WithScratch(func(tx *db.Tx) error {
		must(t, tx.Exec(migrations.Schema+edit))
		use(tx)
		return nil
	}))
}

func TestWhatAUsersAdditionsChange(t *testing.T) {
	const allTriggers = 7
	for _, c := range []struct {
		edit        string
		suspended   int
		skipsChecks bool
	}{
		{"", allTriggers, true},
		{"CREATE INDEX mine ON sales (date)", allTriggers, true},
		{"ALTER TABLE sales ADD ok INTEGER CHECK (scoops < 9)", allTriggers, false},
		{"ALTER TABLE sales ADD page INTEGER REFERENCES pages", allTriggers, false},
		{"ALTER TABLE sales ADD page INTEGER REFERENCES pages ON DELETE CASCADE", len(listingTriggers), false},
		{"CREATE TRIGGER mine AFTER INSERT ON flavors BEGIN SELECT 1; END", len(listingTriggers), false},
	} {
		afterEdit(t, c.edit, func(tx *db.Tx) {
			schema, err := readLogSchema(tx, "sales")
			must(t, err)
			if len(schema.suspended) != c.suspended {
				t.Errorf("after %q, %d triggers are suspended, want %d", c.edit, len(schema.suspended), c.suspended)
			}
			if got := schema.maySkipChecks(10_000); got != c.skipsChecks {
				t.Errorf("after %q, skipping the checks of 10,000 rows is %t", c.edit, got)
			}
			if schema.maySkipChecks(9_999) {
				t.Errorf("after %q, the checks of 9,999 rows are skipped", c.edit)
			}
		})
	}
}

func TestALoadNeedsRoomForItsIDs(t *testing.T) {
	for lastID, hasRoom := range map[int64]bool{math.MaxInt64 - 1<<40: true, math.MaxInt64 - 1<<40 + 1: false} {
		afterEdit(t, "", func(tx *db.Tx) {
			must(t, tx.Exec("INSERT INTO visits (id, page_code) VALUES (?, '/')", lastID))
			_, err := newAppender(tx, totals.Visits, &logSchema{}, 1, nil)
			if (err == nil) != hasRoom {
				t.Errorf("after the id %d: %v", lastID, err)
			}
		})
	}
}

func TestDropUnusedWords(t *testing.T) {
	c := checked.Column{Dictionary: []string{"a", "b", "c"}, Values: []int64{2, 0, 2}}
	dropUnusedWords(&c)
	if !slices.Equal(c.Dictionary, []string{"c", "a"}) || !slices.Equal(c.Values, []int64{0, 1, 0}) {
		t.Errorf("got %+v", c)
	}
}

func TestCounterCountsTheChosenRows(t *testing.T) {
	const sales = `
		INSERT INTO sales (kiosk, flavor, scoops, date, load_id) VALUES
		  ('Park', 'Mint', 1, '2026-03-02', 1), ('Park', 'Mint', 1, '2026-03-03', 1), ('Pier', 'Mint', 1, NULL, 1),
		  ('Park', 'Mint', 1, '2026-03-01', 2), ('Van', 'Mint', 1, '2026-03-01', 1)`
	afterEdit(t, sales, func(tx *db.Tx) {
		chosen := &Chosen{Loads: []int64{1}, IDs: IDs{First: 1, Last: 4}}
		counts, err := Counter{Tx: tx, Log: totals.Sales, Today: "2026-03-02"}.Chosen(chosen, []IDs{{1, 3}, {2, 5}})
		must(t, err)
		want := map[string]RowCount{"Park": {Rows: 2, LastDate: "2026-03-02", IsDated: true}, "Pier": {Rows: 1}}
		if len(counts) != len(want) {
			t.Fatalf("got %v", counts)
		}
		for kiosk, count := range counts {
			if *count != want[kiosk] {
				t.Errorf("%s has %+v, want %+v", kiosk, *count, want[kiosk])
			}
		}
	})
}
