package totals

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/sqltext"
)

// These are the columns that every statement for a piece selects.
const (
	// selectedDate is a row's date, or a total's span.
	selectedDate = iota
	// selectedTime is a row's time. A total has its hour in its span.
	selectedTime
	selectedFirst
	selectedSecond
	// selectedNumbers starts a row's amount and extra, or a total's measures.
	selectedNumbers
)

// selectPiece returns the statements that read a piece of the answer to a query.
func (s *Snapshot) selectPiece(q Query, state State, p piece) (statements []string, err error) {
	if p.from == storedTotals {
		return []string{selectTotals(q, p)}, nil
	}
	for _, set := range rowSetsAt(p.from, q.Log, state) {
		rows, err := s.find(set, p.period)
		if err != nil {
			return nil, err
		}
		statements = append(statements, selectRows(q, rows))
	}
	return statements, nil
}

func selectTotals(q Query, p piece) string {
	table := q.Log.totalsTable()
	inPeriod := isSpanInPeriod(p.grain, p.period)
	byTime := p.grain & timeParts
	isByMonthOrDate := byTime == Month || byTime == Date
	if isByMonthOrDate && q.selectedParts() != 0 {
		// Given each span, SQLite seeks the names in it and does not read them all. The grain without names has one
		// total for each span.
		inPeriod = fmt.Sprintf("span IN (SELECT span FROM %s WHERE parts = %d AND %s)", table, byTime, inPeriod)
	}
	conditions := append(isSelected(q.Only, q.Log.Columns), fmt.Sprintf("parts = %d", p.grain), inPeriod)
	columns := q.Log.totalsColumns(q.measureCount())
	if p.readsThousandths {
		columns += ", thousandths"
	}
	return fmt.Sprintf("SELECT %s, NULL, %s FROM %s WHERE %s",
		columnIf(q.By.hasAny(timeParts), "span"),
		columns,
		table,
		strings.Join(conditions, " AND "))
}

func selectRows(q Query, rows foundRows) string {
	columns := []string{
		columnIf(q.By.hasAny(timeParts), "date"),
		columnIf(q.By.hasAny(Hour), "time"),
		columnIf(q.By.hasAny(First), "first"),
		columnIf(q.By.hasAny(Second), "second"),
		"amount",
		columnIf(q.Through > Amount, "extra"),
	}
	return "SELECT " + strings.Join(columns, ", ") + " FROM " + rows.from + " WHERE " + rows.withOnly(q.Only)
}

// withOnly returns the condition for the rows that have the spellings in a query's Only.
func (rows foundRows) withOnly(only [2][]string) string {
	// SQLite tests in this order, and a name rules out more rows than a date, once the blocks are chosen.
	conditions := append(isSelected(only, []string{"first", "second"}), rows.condition)
	return strings.Join(conditions, " AND ")
}

// columnIf returns a column if it is wanted, and else NULL. To leave one out saves a tenth of a query's time.
func columnIf(wanted bool, column string) string {
	if wanted {
		return column
	}
	return "NULL"
}

// isSelected returns the conditions that the columns of names hold the spellings in a query's Only.
func isSelected(only [2][]string, columns []string) (conditions []string) {
	for i, spellings := range only {
		if spellings != nil {
			conditions = append(conditions, columns[i]+" IN "+sqltext.List(spellings))
		}
	}
	return conditions
}

// isInPeriod returns the condition that a row is in a period.
func isInPeriod(period calendar.Period) string {
	if !period.IsSet() {
		return "true"
	}
	since, until := period.Bounds()
	return "date BETWEEN " + sqltext.Quote(since) + " AND " + sqltext.Quote(until)
}

// isSpanInPeriod returns the condition that a total of a grain is in a period.
func isSpanInPeriod(grain Parts, period calendar.Period) string {
	if !grain.hasAny(timeParts) {
		return "span = ''"
	}
	// The bounds of a period that is not set also take in the spans of weekdays, which start with 1 to 7.
	since, until := period.Bounds()
	if grain.hasAny(Month) {
		since, until = monthOf(since), monthOf(until)
	}
	// A tilde sorts after the space that comes before an hour.
	return "span BETWEEN " + sqltext.Quote(since) + " AND " + sqltext.Quote(until+"~")
}
