package ledger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/internal/tables"
)

// allColumns lists a log's columns besides id and load_id, the user's own included.
func allColumns(t *db.Tx, log *tables.Table) ([]string, error) {
	return db.All[string](t, "SELECT name FROM pragma_table_info(?) WHERE name NOT IN ('id', 'load_id')", log.Name)
}

// OwnColumns lists the columns that the user added to a log.
func OwnColumns(t *db.Tx, log *tables.Table) ([]string, error) {
	all, err := allColumns(t, log)
	return slices.DeleteFunc(all, func(name string) bool { return slices.Contains(columnsOf(log.Fields), name) }), err
}

func columnsOf(fields []tables.Field) (names []string) {
	for _, f := range fields {
		names = append(names, f.Column)
	}
	return names
}

// listed returns columns as SQL lists them, each after a prefix such as "log.".
func listed(prefix string, columns []string) string {
	var names []string
	for _, column := range columns {
		names = append(names, prefix+sqltext.Name(column))
	}
	return strings.Join(names, ", ")
}

// asJSON returns SQL for some columns of the row named log, as a JSON object.
// JSON has no blobs, so one becomes an array that holds its hexadecimal.
func asJSON(columns []string) string {
	const value = "iif(typeof(log.%s) = 'blob', json_array(hex(log.%[1]s)), log.%[1]s)"
	var pairs []string
	for _, column := range columns {
		pairs = append(pairs, sqltext.Quote(column), fmt.Sprintf(value, sqltext.Name(column)))
	}
	return "json_object(" + strings.Join(pairs, ", ") + ")"
}

// fromJSON returns SQL for the values of some columns in r.columns, which asJSON has made.
func fromJSON(columns []string) string {
	const value = "(SELECT iif(type = 'array', unhex(value ->> 0), value) FROM json_each(r.columns) WHERE key = %s)"
	var values []string
	for _, column := range columns {
		values = append(values, fmt.Sprintf(value, sqltext.Quote(column)))
	}
	return strings.Join(values, ", ")
}
