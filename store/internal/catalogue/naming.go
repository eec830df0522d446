package catalogue

import (
	"fmt"
	"math"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// Naming writes the SQL by which a report gives each name one spelling. That SQL
// only reads, and runs in the sqlite3 shell.
type Naming struct {
	// names stands for the table of that name. An edit by hand can leave a key
	// wrong until the next write, and this relation has it right.
	names string
}

// ReadNaming returns the Naming for the database as it is.
func ReadNaming(t *db.Tx) (*Naming, error) {
	var fixes [][]db.Value
	err := t.Scan("SELECT kind, name, tally_key(name) FROM names INDEXED BY names_pending WHERE pending AND key <> tally_key(name)", nil, func(r db.Row) bool {
		fixes = append(fixes, []db.Value{r.Value(0), r.Value(1), r.Value(2)})
		return true
	})
	if fixes == nil {
		return &Naming{names: "main.names"}, err
	}
	return &Naming{names: `(
  SELECT kind, name, coalesce(fix.column3, key) AS key, rows, by_hand
  FROM main.names
  LEFT JOIN (` + valuesList(fixes) + `) AS fix ON (fix.column1, fix.column2) = (kind, name)
)`}, err
}

// spelling returns an expression for how the name with a key is printed.
func (n *Naming) spelling(kind, key string) string {
	order := "by_hand, name"
	if kind == "flavor" {
		order = "(SELECT id FROM main.flavors WHERE flavors.name = same.name) NULLS LAST, " + order
	}
	return fmt.Sprintf("(SELECT name FROM %s AS same WHERE kind = '%s' AND key = %s ORDER BY %s)", n.names, kind, key, order)
}

// Changed returns a query for the spellings of a kind that count as another.
func (n *Naming) Changed(kind string) string {
	return fmt.Sprintf(`SELECT name
FROM %[1]s AS own
WHERE kind = '%[2]s' AND key IN (SELECT key FROM %[1]s WHERE kind = '%[2]s' GROUP BY key HAVING count(*) > 1)
  AND name <> %[3]s`, n.names, kind, n.spelling(kind, "own.key"))
}

// CountsAs returns an expression for the name that one of those spellings counts as.
func (n *Naming) CountsAs(kind, spelling string) string {
	return fmt.Sprintf("(SELECT %s\n  FROM %s AS own WHERE kind = '%s' AND name = %s)", n.spelling(kind, "own.key"), n.names, kind, spelling)
}

// Chosen returns a query for every spelling of the names whose keys are in a JSON array.
func (n *Naming) Chosen(kind, array string) string {
	return fmt.Sprintf("SELECT name\nFROM %s\nWHERE kind = '%s' AND key IN (SELECT value FROM json_each(%s))", n.names, kind, array)
}

// Listed returns a query for each name of a kind that a ranking holds, and its key. changed is the relation of Changed.
func (n *Naming) Listed(kind, changed string) string {
	sql := fmt.Sprintf("SELECT name AS %[2]s, key\nFROM %[1]s\nWHERE kind = '%[2]s' AND name NOT IN %[3]s", n.names, kind, changed)
	if kind == "flavor" {
		sql += " AND name IN (SELECT name FROM main.flavors)"
	}
	return sql
}

// Printed returns how each of some names is printed, or "" for one that was never loaded.
func (n *Naming) Printed(t *db.Tx, kind string, names []string) ([]string, error) {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = cell.Key(name)
	}
	return db.All[string](t, "SELECT coalesce("+n.spelling(kind, "wanted.value")+", '') FROM json_each(?) AS wanted ORDER BY wanted.key", db.JSON(keys))
}

// All returns the names of a kind as they are printed, in order.
func (n *Naming) All(t *db.Tx, kind string) ([]string, error) {
	return db.All[string](t, "SELECT "+n.spelling(kind, "own.key")+" FROM "+n.names+" AS own WHERE kind = ? GROUP BY key ORDER BY key", kind)
}

// Nearest returns, for each of some names, the one of all that it is most like.
func Nearest(names, all []string) []string {
	keys := make([]string, len(all))
	for i, name := range all {
		keys[i] = cell.Key(name)
	}
	nearest := make([]string, len(names))
	for i, name := range names {
		least, key := math.MaxInt, strings.ToValidUTF8(cell.Key(name), "")
		for j, other := range keys {
			if distance := levenshtein.ComputeDistance(key, other); distance < least {
				nearest[i], least = all[j], distance
			}
		}
	}
	return nearest
}
