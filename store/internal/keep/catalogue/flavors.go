package catalogue

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// flavorList is the list of flavors. An entry is a flavor's key, and its text the name.
type flavorList struct{}

// listedKeys is the keys of the flavors in the table, for IN.
const listedKeys = "(SELECT tally_key(flavors.name) FROM flavors)"

func (flavorList) entryOf(name string) string { return cell.Key(name) }

func (flavorList) wouldChange(t *db.Tx) (bool, error) {
	return db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM temp.tally_incoming WHERE entry NOT IN "+listedKeys+")")
}

// warnings returns none, since two spellings of a flavor are nothing odd.
func (flavorList) warnings(*db.Tx) ([]problem.Problem, error) { return nil, nil }

// store adds the flavors that the table lacks, in the file's order, and spelt as they were first loaded.
func (flavorList) store(t *db.Tx, load int64) error {
	if err := names.RegisterListed(t, "SELECT text AS name, entry AS key FROM temp.tally_incoming"); err != nil {
		return err
	}
	return t.Exec(`
		INSERT INTO flavors (name, load_id)
		SELECT (SELECT name FROM (`+names.FlavorSpellings+`) WHERE key = incoming.entry ORDER BY by_hand, name), ?
		FROM temp.tally_incoming AS incoming
		WHERE incoming.entry NOT IN `+listedKeys+`
		ORDER BY incoming.rowid`, load)
}

// restore lists again the flavors that are back. It removes none, since sales may still have them: see Prune.
func (flavorList) restore(t *db.Tx) error {
	// Beside min, SQLite takes text from the row that has the minimum.
	return t.Exec(`
		INSERT INTO flavors (name, load_id)
		SELECT text, min(load_id)
		FROM tally_entries
		WHERE table_name = 'flavors' AND dropped_by IS NULL
		  AND entry IN (SELECT entry FROM temp.tally_affected WHERE gone_from IS NULL)
		  AND entry NOT IN ` + listedKeys + `
		GROUP BY entry`)
}

// ListSold adds those of some flavors that the table lacks, and counts them. They are a load's or, if load is 0, count
// as added by hand.
func ListSold(t *db.Tx, load int64, flavors []string) (int64, error) {
	if len(flavors) == 0 {
		return 0, nil
	}
	// The column key of json_each is the place in the array, so the first spelling of each flavor is taken.
	return t.Change(`
		INSERT INTO flavors (name, load_id)
		SELECT name, nullif(?, 0)
		FROM (
		  SELECT value AS name, min(key) AS place
		  FROM json_each(?)
		  WHERE tally_key(value) NOT IN `+listedKeys+`
		  GROUP BY tally_key(value)
		)
		ORDER BY place`, load, db.JSON(flavors))
}

// mostFlavorsShown is how many flavors a warning names, which keeps it to a line or two.
const mostFlavorsShown = 10

// WarnUnlisted warns of the flavors that a load's sales added, of which there are count. It does so only if a list of
// flavors has been loaded, which they should have been on.
func WarnUnlisted(t *db.Tx, load, count int64) ([]problem.Problem, error) {
	added, err := db.All[string](t, `
		SELECT name
		FROM flavors
		WHERE load_id = ? AND EXISTS (SELECT 1 FROM tally_entries WHERE table_name = 'flavors')
		ORDER BY id
		LIMIT ?`, load, mostFlavorsShown)
	if err != nil || len(added) == 0 {
		return nil, err
	}
	var shown []string
	for _, name := range added {
		shown = append(shown, strconv.Quote(name))
	}
	if count > int64(len(shown)) {
		shown = append(shown, "…")
	}
	cause := fmt.Sprintf("added %s that the list lacks: %s", problem.Plural(count, "flavor"), strings.Join(shown, ", "))
	return []problem.Problem{{Cause: cause}}, nil
}

// Prune removes the flavors that nothing lists or sells. It spares those added by hand, and those first named by a
// load that the query sparedLoads selects.
func Prune(t *db.Tx, sparedLoads string) error {
	_, column := totals.FindKind(names.Flavor)
	sold := totals.Sales.Stored(column)
	return t.Exec(`
		DELETE FROM flavors
		WHERE flavors.load_id IS NOT NULL AND flavors.load_id NOT IN (` + sparedLoads + `)
		  AND tally_key(name) NOT IN (SELECT tally_key(sold.name) FROM (` + sold + `) AS sold)
		  AND tally_key(name) NOT IN (
		    SELECT entry FROM tally_entries WHERE table_name = 'flavors' AND dropped_by IS NULL
		  )`)
}
