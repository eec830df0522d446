package catalogue

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
)

// A staged flavor's entry is its key, and its text the name.
var flavors = list{
	entry:   cell.Key,
	differs: "NOT " + isListed("staged.entry"),
	apply: []string{
		`INSERT INTO names
		 SELECT 'flavor', text, entry, 0, 0, 0
		 FROM temp.tally_catalogue
		 WHERE NOT EXISTS (SELECT 1 FROM names WHERE kind = 'flavor' AND key = entry)`,
		`INSERT INTO flavors (name, load_id)
		 SELECT (SELECT name FROM names WHERE kind = 'flavor' AND key = entry ORDER BY by_hand, name), ?1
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
func isListed(key string) string {
	return "EXISTS (SELECT 1 FROM names JOIN flavors ON flavors.name = names.name WHERE names.kind = 'flavor' AND names.key = " + key + ")"
}

// ListSold adds to flavors those of some names that it lacks, and counts them.
func ListSold(t *db.Tx, load int64, names []string) (int64, error) {
	statement := fmt.Sprintf(`
		INSERT INTO flavors (name, load_id)
		SELECT sold.column1, nullif(%d, 0)
		FROM (%s) AS sold
		WHERE EXISTS (SELECT 1 FROM names WHERE kind = 'flavor' AND name = sold.column1) AND NOT %s`, load, db.Rows, isListed("sold.column2"))
	return db.BulkEach(t, statement, names, func(row []db.Value, name string) []db.Value {
		return append(row, db.Str(name), db.Str(cell.Key(name)))
	})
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
		WHERE flavors.load_id IS NOT NULL AND flavors.load_id NOT IN (` + standing + `) AND NOT EXISTS (
		  SELECT 1
		  FROM names AS own
		  JOIN names AS same USING (kind, key)
		  WHERE own.kind = 'flavor' AND own.name = flavors.name AND (same.rows > 0 OR own.key IN (SELECT entry FROM tally_entries WHERE table_name = 'flavors' AND dropped_by IS NULL))
		)`)
}
