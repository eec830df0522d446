package totals

import (
	"cmp"
	"fmt"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// blockBits is how many low bits of an id its block leaves out.
const blockBits = 12

// block is a row of tally_blocks, or what some rows add to one.
type block struct {
	Number, Rows int64
	First, Last  string
	ByDay        bool
}

// blocks returns a log's blocks, from the one that holds an id.
func (l *Log) blocks(t *db.Tx, from int64) ([]block, error) {
	return db.All[block](t, `
		SELECT block AS number, rows, coalesce(first_date, '') AS first, coalesce(last_date, '') AS last, by_day AS byday
		FROM tally_blocks
		WHERE table_name = ? AND block >= ?`, l.Name, from>>blockBits)
}

// addToBlock counts a row in its block, and returns the block's by_day. The rows that open a block decide that.
func (a *Adder) addToBlock(row Row, repeats bool) (byDay bool) {
	if number := row.ID >> blockBits; len(a.blocks) == 0 || a.blocks[len(a.blocks)-1].Number != number {
		if _, decided := a.byDay[number]; !decided {
			a.byDay[number] = repeats
		}
		a.blocks, a.size = append(a.blocks, block{Number: number, ByDay: a.byDay[number]}), a.size+64
	}
	b := &a.blocks[len(a.blocks)-1]
	b.Rows++
	switch date := a.words[DateColumn].list[row.Words[DateColumn]]; {
	case date == b.Last || date == "":
	case date > b.Last:
		b.First, b.Last = cmp.Or(b.First, date), date
	case date < b.First:
		b.First = date
	}
	return b.ByDay
}

func (a *Adder) storeBlocks() error {
	_, err := db.BulkEach(a.tx, `
		INSERT INTO tally_blocks `+db.Rows+`
		ON CONFLICT DO UPDATE SET
		  rows = rows + excluded.rows,
		  first_date = coalesce(min(first_date, excluded.first_date), first_date, excluded.first_date),
		  last_date = coalesce(max(last_date, excluded.last_date), last_date, excluded.last_date)`,
		a.blocks, func(row []db.Value, b block) []db.Value {
			return append(row, db.Str(a.log.Name), db.Int(b.Number), db.Int(a.sign*b.Rows), db.StrOrNull(b.First), db.StrOrNull(b.Last), db.Int(one(b.ByDay)))
		})
	return err
}

// Dated returns a FROM clause and a condition that give, under the name log and in the order of their ids,
// the rows of a period that have ids from first to last. They are for a write, in which the blocks are up to date.
func (l *Log) Dated(period calendar.Period, first, last int64) (from, condition string) {
	from, condition = l.inBlocks("main."+l.Name, period)
	return from, fmt.Sprintf("%s AND blocks.block BETWEEN %d AND %d AND +log.id BETWEEN %d AND %d", condition, first>>blockBits, last>>blockBits, first, last)
}

// inBlocks is Dated for any relation that has the log's ids and dates.
func (l *Log) inBlocks(rows string, period calendar.Period) (from, condition string) {
	since, until := period.Bounds()
	from = fmt.Sprintf("main.tally_blocks AS blocks CROSS JOIN %s AS log ON log.id BETWEEN blocks.block << %[2]d AND (blocks.block + 1 << %[2]d) - 1", rows, blockBits)
	condition = fmt.Sprintf("blocks.table_name = '%s' AND blocks.first_date <= %[3]s AND blocks.last_date >= %[2]s AND log.date BETWEEN %[2]s AND %[3]s",
		l.Name, sqltext.Quote(since), sqltext.Quote(until))
	return from, condition
}
