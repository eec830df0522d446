package totals

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/sqltext"
)

// Query is some of a log's rows, and how to sum them.
type Query struct {
	Log *Log
	By  Parts
	// Through is the last measure that is wanted.
	Through Measure
	Period  calendar.Period
	// Only holds, for each of the log's Columns, the spellings that count. If it is nil, all do.
	Only [2][]string
}

// piece is SQL whose rows are added to a result or, with the sign -1, taken from it. It selects both
// names, a date or span, and a time; then the measures of a total, or the amount and extra of a row.
type piece struct {
	sql     string
	sign    int64
	isTotal bool
}

// plan returns the pieces that make up a query's result, reading as few rows as it can.
func (q Query) plan(s State) []piece {
	if !s.IsTrusted() {
		return []piece{q.ofRows(q.Log.rows(), 1)}
	}
	needed := q.By
	for column, only := range q.Only {
		if only != nil {
			needed |= First << column
		}
	}
	if !q.Period.IsSet() {
		return append(q.cached(s, needed, 1), q.edits(s)...)
	}
	rounded, isLong := q.Period.Round()
	if grain, _ := q.Log.grainFor(needed | Month); !isLong || grain&Month == 0 {
		return append(q.cached(s, needed|Date, 1), q.edits(s)...)
	}
	pieces := q.during(rounded.Months).cached(s, needed|Month, 1)
	for _, days := range rounded.More {
		pieces = append(pieces, q.during(days).cached(s, needed|Date, 1)...)
	}
	for _, days := range rounded.Less {
		pieces = append(pieces, q.during(days).cached(s, needed|Date, -1)...)
	}
	return append(pieces, q.edits(s)...)
}

func (q Query) during(period calendar.Period) Query {
	q.Period = period
	return q
}

// edits returns what has changed since the rows were summed.
func (q Query) edits(s State) []piece {
	if !s.Edited {
		return nil
	}
	return []piece{q.ofRows(q.Log.before(), -1), q.ofRows(q.Log.unsummed(s), 1)}
}

// cached returns the rows as they were summed: from a grain, and from the blocks that this lacks.
func (q Query) cached(s State, needed Parts, sign int64) (pieces []piece) {
	grain, found := q.Log.grainFor(needed)
	lacking := ""
	if found {
		pieces, lacking = []piece{q.ofTotals(grain, sign)}, " AND NOT blocks.by_day"
	}
	if found && !grain.isPartial() {
		return pieces
	}
	sources := []string{q.Log.rows()}
	if s.Edited {
		sources = []string{q.Log.untouched(s), q.Log.before()}
	}
	for _, rows := range sources {
		from, condition := q.Log.inBlocks(rows, q.Period)
		pieces = append(pieces, piece{sql: q.rowsSQL(from, condition+lacking), sign: sign})
	}
	return pieces
}

func (q Query) ofRows(rows string, sign int64) piece {
	condition := "true"
	if since, until := q.Period.Bounds(); q.Period.IsSet() {
		condition = "date BETWEEN " + sqltext.Quote(since) + " AND " + sqltext.Quote(until)
	}
	return piece{sql: q.rowsSQL(rows, condition), sign: sign}
}

func (q Query) rowsSQL(from, condition string) string {
	// SQLite tests in this order, and a name rules out more rows than a date, once the blocks are chosen.
	return fmt.Sprintf("SELECT %s, %s, %s, %s, amount, %s FROM %s WHERE %s%s",
		ifAny(q.By&First != 0, "first"), ifAny(q.By&Second != 0, "second"), ifAny(q.By&when != 0, "date"), ifAny(q.By&Hour != 0, "time"),
		ifAny(q.Through > Amount, "extra"), from, q.narrowing([]string{"first", "second"}), condition)
}

// ifAny returns a column if it is wanted. To pass over one is a tenth of a query's time.
func ifAny(wanted bool, column string) string {
	if wanted {
		return column
	}
	return "NULL"
}

// narrowing returns the conditions for Only, each followed by AND.
func (q Query) narrowing(columns []string) (conditions string) {
	for column, only := range q.Only {
		if only != nil {
			conditions += columns[column] + " IN " + sqltext.List(only) + " AND "
		}
	}
	return conditions
}

func (q Query) ofTotals(grain Parts, sign int64) piece {
	spans := "span = ''"
	if since, until := q.Period.Bounds(); grain&when != 0 {
		if grain&Month != 0 {
			since, until = monthOf(since), monthOf(until)
		}
		// The tilde sorts after any hour. An open period takes in the weekdays too.
		spans = "span BETWEEN " + sqltext.Quote(since) + " AND " + sqltext.Quote(until+"~")
	}
	if dates := grain & when; (q.Only[0] != nil || q.Only[1] != nil) && (dates == Month || dates == Date) {
		// Given each span, SQLite seeks the names in it and does not read them all.
		spans = fmt.Sprintf("span IN (SELECT span FROM %s WHERE parts = %d AND %s)", q.Log.table(), dates, spans)
	}
	sql := fmt.Sprintf("SELECT %s, %s, NULL, %s FROM %s WHERE %sparts = %d AND %s",
		q.Log.nameColumns(), ifAny(q.By&when != 0, "span"), strings.Join(q.Log.measures[:q.width()], ", "), q.Log.table(), q.narrowing(q.Log.Columns), grain, spans)
	return piece{sql, sign, true}
}

// nameColumns returns the two names of a total.
func (l *Log) nameColumns() string {
	if len(l.Columns) == 1 {
		return l.Columns[0] + ", ''"
	}
	return strings.Join(l.Columns, ", ")
}

// width is the number of measures that are wanted and that the log has.
func (q Query) width() int { return min(int(q.Through)+1, len(q.Log.measures)) }
