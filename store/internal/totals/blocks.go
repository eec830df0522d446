package totals

import (
	"fmt"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// Rows returns a FROM clause and a condition that give a log's dated rows in a
// period, under the name log. They read only the blocks of ids that touch it.
func Rows(log *dataset.Table, period calendar.Period) (from, condition string) {
	since, until := period.Bounds()
	from = fmt.Sprintf("main.row_blocks AS blocks\nCROSS JOIN main.%s AS log ON log.id BETWEEN blocks.block << %[2]d AND (blocks.block + 1 << %[2]d) - 1", log.Name, blockBits)
	condition = fmt.Sprintf("blocks.table_name = '%s' AND blocks.first_date <= %[3]s AND blocks.last_date >= %[2]s\n  AND log.date BETWEEN %[2]s AND %[3]s", log.Name, sqltext.Quote(since), sqltext.Quote(until))
	return from, condition
}

// Count is the size of a log.
type Count struct{ Rows, Undated int64 }

// CountRows counts a log's rows without reading them.
func CountRows(t *db.Tx, log *dataset.Table) (Count, error) {
	return db.One[Count](t, "SELECT coalesce(sum(rows), 0) AS rows, coalesce(sum(undated), 0) AS undated FROM row_blocks WHERE table_name = ?", log.Name)
}

// Within returns a condition that narrows Rows to the blocks which hold a range of ids.
func Within(first, last int64) string {
	return fmt.Sprintf("blocks.block BETWEEN %d AND %d", first>>blockBits, last>>blockBits)
}
