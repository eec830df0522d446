package totals

import (
	"fmt"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
)

// GatherDays readies a log to be sliced by date, for one name after another. It returns a temporary table
// for Slice.From. query sums the log by that name and by date, and is run only the first time.
func GatherDays(t *db.Tx, log *dataset.Table, by dataset.Part, query string) (string, error) {
	name := "tally_" + log.Name + "_days"
	if made, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM temp.sqlite_schema WHERE name = ?)", name); made || err != nil {
		return name, err
	}
	return name, t.Scratch(func() error {
		return t.Script([]string{
			"CREATE TEMP TABLE " + name + " AS " + query,
			fmt.Sprintf("CREATE INDEX temp.%[1]s_by_name ON %[1]s (%s)", name, log.Column(by)),
		})
	})
}
