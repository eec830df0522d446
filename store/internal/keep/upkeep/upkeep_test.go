package upkeep

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// afterEdit calls use with a database that was up to date until a user ran some SQL.
func afterEdit(t *testing.T, edit string, use func(*db.Tx)) {
	t.Helper()
	must(t, db.WithScratch(func(tx *db.Tx) error {
		must(t, tx.Exec(migrations.Schema+"INSERT INTO sales (kiosk, flavor, scoops) VALUES ('Park', 'Mint', 1)"))
		must(t, Before(tx))
		must(t, After(tx))
		must(t, tx.Exec(edit))
		use(tx)
		return nil
	}))
}

// condition is what Check, IsIntact and IsDue say of a database.
type condition struct {
	faults          string
	isIntact, isDue bool
}

func conditionOf(t *testing.T, tx *db.Tx) condition {
	t.Helper()
	faults, err := Check(tx)
	must(t, err)
	isIntact, err := IsIntact(tx)
	must(t, err)
	isDue, err := IsDue(tx)
	must(t, err)
	return condition{faults: strings.Join(faults, "; "), isIntact: isIntact, isDue: isDue}
}

func TestEachEditIsKnownAndMended(t *testing.T) {
	sound := condition{isIntact: true}
	for edit, want := range map[string]condition{
		"CREATE TABLE mine (x)":              sound,
		"UPDATE sales SET scoops = 2":        {isIntact: true, isDue: true},
		"DROP TRIGGER tally_pages_deleting":  {isDue: true},
		"DROP VIEW selected_sales":           {isDue: true},
		"DROP VIEW clean_sales":              {faults: "the view clean_sales is missing or changed"},
		"DROP TABLE tally_bookmark":          {faults: "the table tally_bookmark is missing or changed", isDue: true},
		"UPDATE tally_blocks SET rows = 100": {faults: "tally_blocks differs from the five tables", isIntact: true},
	} {
		afterEdit(t, edit, func(tx *db.Tx) {
			if got := conditionOf(t, tx); got != want {
				t.Errorf("after %s: got %+v, want %+v", edit, got, want)
			}
			must(t, Rebuild(tx))
			must(t, After(tx))
			if got := conditionOf(t, tx); got != sound {
				t.Errorf("after %s and a rebuild: got %+v", edit, got)
			}
		})
	}
}

func TestALostTableOfTheLedgerIsBeyondRepair(t *testing.T) {
	afterEdit(t, "DROP TABLE tally_undo", func(tx *db.Tx) {
		if _, err := Check(tx); !strings.Contains(fmt.Sprint(err), "the table tally_undo is missing") {
			t.Errorf("got %v", err)
		}
	})
}
