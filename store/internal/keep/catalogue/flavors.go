package catalogue

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/problem"
)

// A staged flavor's entry is its key, and its text the name.
var flavors = list{
	entry:   cell.Key,
	differs: "NOT " + isListed("staged.entry"),
	apply: []string{
		`INSERT INTO tally_names
		 SELECT 'flavor', text, entry, 0
		 FROM temp.tally_catalogue
		 WHERE NOT EXISTS (SELECT 1 FROM tally_names WHERE kind = 'flavor' AND key = entry)`,
		`INSERT INTO flavors (name, load_id)
		 SELECT (SELECT name FROM tally_names WHERE kind = 'flavor' AND key = entry ORDER BY by_hand, name), ?1
		 FROM temp.tally_catalogue AS staged
		 WHERE NOT ` + isListed("staged.entry") + `
		 ORDER BY staged.rowid`,
	},
	settle: []string{`
		INSERT INTO flavors (name, load_id)
		SELECT text, min(load_id)
		FROM tally_entries AS listed
		WHERE table_name = 'flavors' AND dropped_by IS NULL AND entry IN (SELECT entry FROM temp.tally_unsettled WHERE gone_from IS NULL)
		  AND NOT ` + isListed("listed.entry") + `
		GROUP BY entry`},
}

// isListed returns the condition that some spelling of a key is in flavors.
func isListed(key string) string { return key + " IN (SELECT tally_key(flavors.name) FROM flavors)" }

// ListSold adds to flavors those of some names that it lacks, as a load's or, for the load 0, as added by hand. It counts them.
func ListSold(t *db.Tx, load int64, names []string) (int64, error) {
	if len(names) == 0 {
		return 0, nil
	}
	return t.Change(`
		INSERT INTO flavors (name, load_id)
		SELECT name, nullif(?, 0)
		FROM (SELECT value AS name, min(key) AS place FROM json_each(?) WHERE NOT `+isListed("tally_key(value)")+` GROUP BY tally_key(value))
		ORDER BY place`, load, db.JSON(names))
}

// WarnUnlisted warns of the flavors that a load's sales listed, if there is a list that they should be on.
func WarnUnlisted(t *db.Tx, load, count int64) ([]problem.Problem, error) {
	names, err := db.All[string](t, "SELECT name FROM flavors WHERE load_id = ? AND EXISTS (SELECT 1 FROM tally_entries WHERE table_name = 'flavors') ORDER BY id LIMIT 10", load)
	if len(names) == 0 {
		return nil, err
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%q", name)
	}
	if count > int64(len(names)) {
		names = append(names, "…")
	}
	return []problem.Problem{{Cause: fmt.Sprintf("added %s that the list lacks: %s", problem.Plural(count, "flavor"), strings.Join(names, ", "))}}, nil
}

// Prune removes the flavors that nothing lists or sells. It spares those added
// by hand, and those first named by a load that the query standing selects.
func Prune(t *db.Tx, standing string) error {
	return t.Exec(`
		DELETE FROM flavors
		WHERE flavors.load_id IS NOT NULL AND flavors.load_id NOT IN (` + standing + `)
		  AND tally_key(name) NOT IN (SELECT tally_key(sold.name) FROM (` + totals.Sales.Stored(1) + `) AS sold)
		  AND tally_key(name) NOT IN (SELECT entry FROM tally_entries WHERE table_name = 'flavors' AND dropped_by IS NULL)`)
}
