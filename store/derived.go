package store

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/dataset"
)

// derived is a table that follows from the five.
type derived struct {
	table string
	// fill inserts its rows into the empty table.
	fill string
	// want and have select what it should hold and what it does, in a form that can be compared.
	want, have string
}

// derivedTables are in an order in which they can be filled.
func derivedTables() []derived {
	var tables []derived
	names := []string{"SELECT 'flavor' AS kind, name, 0 AS rows, load_id IS NULL AS by_hand FROM flavors"}
	var blocks []string
	for _, set := range dataset.All {
		if set.IsCatalogue() {
			continue
		}
		for _, total := range set.Totals {
			want := totalOf(set, total)
			tables = append(tables, derived{total.Table, "INSERT INTO " + total.Table + " " + want, want, "SELECT * FROM " + total.Table})
		}
		for _, text := range set.Texts {
			if text.Kind != "" {
				names = append(names, fmt.Sprintf("SELECT '%s', %s, count(*), min(load_id IS NULL) FROM %s GROUP BY 2", text.Kind, text.Name, set.Name))
			}
		}
		blocks = append(blocks, fmt.Sprintf(`
			SELECT '%[1]s' AS table_name, id >> 12 AS block, count(*) AS rows, count(*) - count(date) AS undated,
			       min(date) AS earliest, max(date) AS latest
			FROM %[1]s GROUP BY 2`, set.Name))
	}
	allNames := " FROM (" + strings.Join(names, " UNION ALL ") + ") GROUP BY kind, name"
	wantBlocks := strings.Join(blocks, " UNION ALL ")
	return append(tables,
		derived{
			"names", "INSERT INTO names SELECT kind, name, tally_key(name), sum(rows), min(by_hand), 0" + allNames,
			"SELECT kind, name, tally_key(name), sum(rows)" + allNames,
			"SELECT kind, name, iif(pending, tally_key(name), key), rows FROM names",
		},
		// SQL cannot split titles, so a check does that first and a repair afterwards.
		derived{"page_bigrams", "SELECT 1", "SELECT * FROM temp.wanted_bigrams", "SELECT * FROM page_bigrams"},
		derived{
			"pending_pages", "INSERT INTO pending_pages SELECT page_code FROM pages",
			"SELECT page_code FROM pages WHERE " + isPending, "SELECT * FROM pending_pages",
		},
		derived{
			"row_blocks", "INSERT INTO row_blocks " + wantBlocks,
			// A block's span may be wider than its rows, but never narrower.
			`SELECT table_name, block, found.rows, found.undated, coalesce(first_date <= earliest AND last_date >= latest, earliest IS NULL)
			 FROM (` + wantBlocks + `) AS found LEFT JOIN row_blocks USING (table_name, block)`,
			"SELECT table_name, block, rows, undated, 1 FROM row_blocks",
		},
	)
}

func totalOf(set *dataset.Table, total dataset.Total) string {
	var key []string
	for _, part := range total.Key {
		key = append(key, set.Column(part))
	}
	sums := "count(*)"
	if total.CountsKnown {
		sums += ", count(" + set.Amount.Name + ")"
	}
	return fmt.Sprintf("SELECT %[1]s, %s, coalesce(sum(%s), 0) FROM %s WHERE %s IS NOT NULL GROUP BY %[1]s",
		strings.Join(key, ", "), sums, set.Amount.Name, set.Name, key[0])
}
