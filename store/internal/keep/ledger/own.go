package ledger

import (
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
)

// OwnColumns lists the columns that the user added to a log.
func OwnColumns(t *db.Tx, log *tables.Table) ([]string, error) {
	all, err := db.All[string](t, "SELECT name FROM pragma_table_info(?) WHERE name NOT IN ('id', 'load_id')", log.Name)
	return slices.DeleteFunc(all, func(name string) bool {
		return slices.ContainsFunc(log.Fields, func(f tables.Field) bool { return f.Column == name })
	}), err
}
