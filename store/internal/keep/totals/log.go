package totals

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// Log describes sales, diary or visits, as it is summed. Its methods give the SQL for its rows and its totals.
type Log struct {
	Name string
	// Columns are those that hold names, and Kinds says what kind of name each holds. Visits have only one.
	Columns, Kinds []string
	// Amount is the column that is counted, and Extra that of cents or seconds, if the log has one.
	Amount, Extra string

	// measures names the columns of its totals, by Measure.
	measures []string
	// measure sets what one row adds to a total, given values that may be Null.
	measure func(sums *Sums, amount cell.Quantity, extra int64)
	grains  []Parts
	// groups is the table of its figures that are no sums, if it has any.
	groups *groupTable
}

// The three logs.
var (
	Sales = &Log{
		Name:     "sales",
		Columns:  []string{"kiosk", "flavor"},
		Kinds:    []string{"kiosk", "flavor"},
		Amount:   "scoops",
		Extra:    "cents",
		measures: []string{"rows", "scoops", "cents", "priced", "thousandths"},
		measure:  measureSale,
		grains:   salesGrains,
		groups:   ordersTable,
	}
	Diary = &Log{
		Name:     "diary",
		Columns:  []string{"runner", "type"},
		Kinds:    []string{"runner", "type"},
		Amount:   "distance",
		Extra:    "seconds",
		measures: []string{"rows", "distance", "seconds", "measured", "paced", "paced_distance", "paced_seconds"},
		measure:  measureWorkout,
		grains:   diaryGrains,
		groups:   bestsTable,
	}
	Visits = &Log{
		Name:     "visits",
		Columns:  []string{"page_code"},
		Kinds:    []string{"page"},
		Amount:   "views",
		measures: []string{"rows", "views"},
		measure:  measureVisit,
		grains:   visitsGrains,
	}
	Logs = []*Log{Sales, Diary, Visits}
)

// Find returns the log of a name, or nil.
func Find(name string) *Log {
	for _, log := range Logs {
		if log.Name == name {
			return log
		}
	}
	return nil
}

// FindKind returns the log that has a kind of name, and which of its Columns holds it. The log is nil if none has.
func FindKind(kind string) (log *Log, column int) {
	for _, log := range Logs {
		if column := slices.Index(log.Kinds, kind); column >= 0 {
			return log, column
		}
	}
	return nil, 0
}

// Tables lists the tables of this package, all of which can be made again from the logs.
func Tables() []string {
	return append(GroupTables(),
		"tally_cache", "tally_edits", "tally_blocks",
		"tally_sales_totals", "tally_diary_totals", "tally_visits_totals")
}

func (l *Log) hasTwoNames() bool { return len(l.Columns) > 1 }

// nameParts returns the parts for all the log's Columns.
func (l *Log) nameParts() Parts {
	if l.hasTwoNames() {
		return First | Second
	}
	return First
}

// grainFor returns the smallest grain that covers some parts.
func (l *Log) grainFor(needed Parts) (grain Parts, found bool) {
	for _, grain := range l.grains {
		if grain.covers(needed) {
			return grain, true
		}
	}
	return 0, false
}

// totalsName returns the name of the log's table of totals.
func (l *Log) totalsName() string { return "tally_" + l.Name + "_totals" }

// totalsTable is totalsName with its schema, so that no temporary table or CTE can hide it.
func (l *Log) totalsTable() string { return "main." + l.totalsName() }

// totalsColumns returns the SQL for the two names of a total, and then for its first few measures.
func (l *Log) totalsColumns(measures int) string {
	names := l.Columns
	if !l.hasTwoNames() {
		names = []string{l.Columns[0], "''"}
	}
	return strings.Join(slices.Concat(names, l.measures[:measures]), ", ")
}

// Count counts the log's rows within a write, when the totals hold them all.
func (l *Log) Count(t *db.Tx) (int64, error) {
	return db.One[int64](t, "SELECT rows FROM "+l.totalsTable()+" WHERE parts = 0 AND span = ''")
}

// Stored returns a query for each spelling in one of the log's Columns, as name, with its Amount for all time. It
// leaves out the edits since the last write, of which there are none within a write.
func (l *Log) Stored(column int) string {
	return fmt.Sprintf("SELECT %s AS name, %s AS amount FROM %s WHERE parts = %d AND span = ''",
		l.Columns[column], l.Amount, l.totalsTable(), PartOf(column))
}

// The next few methods return relations of rows. Whatever the log, each has the columns of tally_edits (id, first,
// second, date, time, amount and extra) and receipt. In them, +id keeps SQLite from searching by that condition.

// allRows returns the rows as they are. They also have load_id.
func (l *Log) allRows() string {
	second, extra, receipt := "NULL", "NULL", "NULL"
	if l == Sales {
		receipt = "receipt"
	}
	if l.hasTwoNames() {
		second = l.Columns[1]
		extra = l.Extra
	}
	return fmt.Sprintf(`(
		SELECT id, load_id, %s AS first, %s AS second, date, time, %s AS amount, %s AS extra, %s AS receipt
		FROM main.%s)`, l.Columns[0], second, l.Amount, extra, receipt, l.Name)
}

// uneditedRows returns the rows that are still as they were summed.
func (l *Log) uneditedRows(s State) string {
	return fmt.Sprintf("(SELECT * FROM %s WHERE +id <= %d AND +id NOT IN (%s))", l.allRows(), s.lastID, l.editedIDs())
}

// rowsBeforeEdits returns the rows that have been changed or deleted, as they were summed. The totals still hold them.
func (l *Log) rowsBeforeEdits() string {
	// tally_edits has only the id of a row that was inserted. It has no receipts, so each sale is taken to have had
	// one, and the orders of its day are counted again.
	return "(SELECT *, '?' AS receipt FROM main.tally_edits WHERE table_name = '" + l.Name + "' AND first NOT NULL)"
}

// rowsAfterEdits returns the rows that have been changed or added, as they are. The totals lack them.
func (l *Log) rowsAfterEdits(s State) string {
	return fmt.Sprintf(`(
		SELECT * FROM %[1]s WHERE id IN (%[2]s) AND +id <= %[3]d
		UNION ALL
		SELECT * FROM %[1]s WHERE id > %[3]d)`, l.allRows(), l.editedIDs(), s.lastID)
}

// editedIDs returns a query for the ids of the rows that have been edited since they were summed.
func (l *Log) editedIDs() string {
	return "SELECT id FROM main.tally_edits WHERE table_name = '" + l.Name + "'"
}

// Dated returns a FROM clause and a condition that give, under the name log and in the order of their ids, the rows of
// a period that have ids from first to last. They are for a write, in which the blocks are up to date.
func (l *Log) Dated(period calendar.Period, first, last int64) (from, condition string) {
	from, condition = l.inBlocks("main."+l.Name, period)
	condition += fmt.Sprintf(" AND blocks.block BETWEEN %d AND %d", blockOf(first), blockOf(last))
	condition += fmt.Sprintf(" AND +log.id BETWEEN %d AND %d", first, last)
	return from, condition
}

// inBlocks returns a FROM clause and a condition that give those of some rows that are in a period. They read only
// the blocks that touch it.
func (l *Log) inBlocks(rows string, period calendar.Period) (from, condition string) {
	// CROSS JOIN makes SQLite choose the blocks first.
	from = fmt.Sprintf(`main.tally_blocks AS blocks
		CROSS JOIN %[1]s AS log ON log.id BETWEEN blocks.block << %[2]d AND ((blocks.block + 1) << %[2]d) - 1`,
		rows, blockBits)
	since, until := period.Bounds()
	condition = fmt.Sprintf(`blocks.table_name = '%[1]s'
		AND blocks.first_date <= %[3]s AND blocks.last_date >= %[2]s
		AND log.date BETWEEN %[2]s AND %[3]s`,
		l.Name, sqltext.Quote(since), sqltext.Quote(until))
	return from, condition
}
