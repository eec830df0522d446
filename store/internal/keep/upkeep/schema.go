package upkeep

import (
	"slices"
	"strings"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
)

// lostObjects returns those objects of tally's schema that are missing or changed, and hold nothing that cannot be made
// again. It fails if any other table is missing. The selected_ views are never lost, since a user may replace them.
func lostObjects(t *db.Tx) (lost []migrations.Object, err error) {
	objects, err := t.Schema()
	if err != nil {
		return nil, err
	}
	statements := map[string]bool{}
	taken := map[string]bool{}
	for _, o := range objects {
		statements[o.SQL] = true
		taken[strings.ToLower(o.Name)] = true
	}
	for _, o := range migrations.Objects() {
		if statements[o.SQL] || o.IsRelation() {
			continue
		}
		if canBeMadeAgain(o) {
			lost = append(lost, o)
		} else if !taken[o.Name] {
			return nil, t.BeyondRepair("the table " + o.Name + " is missing")
		}
	}
	return lost, nil
}

func canBeMadeAgain(o migrations.Object) bool {
	return o.Type != "table" || slices.Contains(append(derivedTables(), bookmarkTable, names.MatchesTable), o.Name)
}

// restoreSchema makes each lost object again.
func restoreSchema(t *db.Tx) error {
	// A table that is dropped takes its indexes with it, so they are looked for a second time.
	for range 2 {
		lost, err := lostObjects(t)
		if err != nil {
			return err
		}
		for _, o := range lost {
			if err := makeAgain(t, o); err != nil {
				return err
			}
		}
	}
	return nil
}

func makeAgain(t *db.Tx, o migrations.Object) error {
	return t.Script([]string{db.Object{Type: o.Type, Name: o.Name}.Drop(), o.SQL})
}

// missingRelations returns the selected_ views whose names nothing in the file has.
func missingRelations(t *db.Tx) (missing []migrations.Object, err error) {
	taken, err := db.All[string](t, "SELECT lower(name) FROM main.sqlite_schema WHERE type <> 'trigger'")
	if err != nil {
		return nil, err
	}
	for _, o := range migrations.Objects() {
		if o.IsRelation() && !slices.Contains(taken, o.Name) {
			missing = append(missing, o)
		}
	}
	return missing, nil
}

// restoreRelations makes each selected_ view that the user has dropped and has not replaced.
func restoreRelations(t *db.Tx) error {
	missing, err := missingRelations(t)
	if err != nil {
		return err
	}
	for _, o := range missing {
		if err := t.Exec(o.SQL); err != nil {
			return err
		}
	}
	return nil
}
