package totals

import "github.com/tally/tally/store/internal/db"

// blockBits is how many low bits of an id its block leaves out. The numbers of blocks are stored, so it is fixed.
const blockBits = 12

// blockOf returns the number of the block that holds an id.
func blockOf(id int64) int64 { return id >> blockBits }

// block is a row of tally_blocks, or what some rows add to one.
type block struct {
	Number int64 `db:"block"`
	Rows   int64
	// No row is before FirstDate or after LastDate. Both are empty if no row has a date.
	FirstDate string `db:"first_date"`
	LastDate  string `db:"last_date"`
	// ByDay is set if the partial grains hold its rows.
	ByDay bool `db:"by_day"`
}

// addRow counts a row with a date, which may be empty.
func (b *block) addRow(date string) {
	b.Rows++
	// Most rows have the date of the one before.
	if date == b.LastDate || date == "" {
		return
	}
	b.LastDate = max(b.LastDate, date)
	if b.FirstDate == "" || date < b.FirstDate {
		b.FirstDate = date
	}
}

// includesDatesOf reports whether the block's dates are at least as wide as another's.
func (b *block) includesDatesOf(other block) bool {
	if other.FirstDate == "" {
		return true
	}
	return b.FirstDate != "" && b.FirstDate <= other.FirstDate && other.LastDate <= b.LastDate
}

// readBlocks returns a log's blocks, from the one that holds an id.
func readBlocks(t *db.Tx, log *Log, firstID int64) ([]block, error) {
	return db.All[block](t, `
		SELECT block, rows, coalesce(first_date, '') AS first_date, coalesce(last_date, '') AS last_date, by_day
		FROM tally_blocks
		WHERE table_name = ? AND block >= ?`, log.Name, blockOf(firstID))
}

// storeBlocks adds to a log's blocks. With the sign Minus it takes rows away, and the dates stay as wide as they were.
func storeBlocks(t *db.Tx, log *Log, blocks []block, sign int64) error {
	// min and max give NULL if either date is NULL, and coalesce then takes the other.
	const upsert = `
		INSERT INTO tally_blocks (table_name, block, rows, first_date, last_date, by_day) ` + db.ValuesList + `
		ON CONFLICT DO UPDATE SET
		  rows = rows + excluded.rows,
		  first_date = coalesce(min(first_date, excluded.first_date), first_date, excluded.first_date),
		  last_date = coalesce(max(last_date, excluded.last_date), last_date, excluded.last_date)`
	_, err := db.BulkEach(t, upsert, blocks, func(cells []db.Value, b block) []db.Value {
		return append(cells,
			db.Str(log.Name), db.Int(b.Number), db.Int(sign*b.Rows),
			db.StrOrNull(b.FirstDate), db.StrOrNull(b.LastDate), db.Bool(b.ByDay))
	})
	return err
}
