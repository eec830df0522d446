package totals

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
)

// Gather stores the result of a query, which has the columns of the slice, in a temporary table that
// is keyed as By lists. It returns the table's name, for Slice.From. A transaction gathers a log's
// period by some parts only once, so the query must not vary with anything else.
func (s Slice) Gather(t *db.Tx, query string) (string, error) {
	var key, columns []string
	for _, part := range s.By {
		key, columns = append(key, s.Log.Column(part)), append(columns, s.Log.Column(part)+" TEXT")
	}
	since, until := s.Period.Bounds()
	name := strings.ReplaceAll(strings.Join(slices.Concat([]string{"tally", s.Log.Name, since, until}, key), "_"), "-", "")
	if made, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM temp.sqlite_schema WHERE name = ?)", name); made || err != nil {
		return name, err
	}
	columns = append(columns, s.sums()...)
	return name, t.Scratch(func() error {
		return t.Script([]string{
			fmt.Sprintf("CREATE TEMP TABLE %s (%s, PRIMARY KEY (%s)) WITHOUT ROWID", name, strings.Join(columns, ", "), strings.Join(key, ", ")),
			// Without a WHERE, SQLite would take ON for a part of a join.
			fmt.Sprintf("INSERT OR FAIL INTO temp.%s SELECT * FROM (%s) WHERE true %s", name, query, addOnConflict(s.sums())),
		})
	})
}

// addOnConflict returns the clause that adds a row's sums to those which its key has.
func addOnConflict(sums []string) string {
	var columns []string
	for _, column := range sums {
		columns = append(columns, fmt.Sprintf("%[1]s = %[1]s + excluded.%[1]s", column))
	}
	return "ON CONFLICT DO UPDATE SET " + strings.Join(columns, ", ")
}
