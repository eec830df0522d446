// Package totals keeps the sums of the three logs as a cache. It adds rows to them, knows
// how far they can be trusted, and sums any selection from them, the rows and the edits since.
package totals

import (
	"fmt"
	"math"
	"slices"

	"github.com/tally/tally/store/internal/db"
)

// Log is sales, diary or visits, as it is summed.
type Log struct {
	Name string
	// Columns are those of its names, and Kinds says what they name. Visits have only one.
	Columns, Kinds []string
	// Amount is the column that is counted, and Extra that of cents or seconds, if it has one.
	Amount, Extra string

	// measures names the columns of its totals, by Measure.
	measures []string
	// measure sets what one row adds to them, given values that may be Null.
	measure func(sums *Sums, amount, extra int64)
	grains  []Parts
}

// Null stands for a number that a row lacks.
const Null = math.MinInt64

// Measure is one of the sums.
type Measure int

// The measures. Visits have the first two, and sales the first four.
const (
	Rows Measure = iota
	// Amount is in scoops, metres or views, and Extra in cents or seconds.
	Amount
	Extra
	// Known counts the sales that have cents, or the workouts that have a distance.
	Known
	// Paced counts the workouts that have both a distance and a duration. The next two are their sums.
	Paced
	PacedAmount
	PacedExtra
)

// Sums is what some rows come to, by Measure.
type Sums [PacedExtra + 1]int64

// The three logs.
var (
	Sales = &Log{
		Name: "sales", Columns: []string{"kiosk", "flavor"}, Kinds: []string{"kiosk", "flavor"}, Amount: "scoops", Extra: "cents",
		measures: []string{"rows", "scoops", "cents", "priced"},
		measure: func(s *Sums, scoops, cents int64) {
			s[Rows], s[Amount], s[Extra], s[Known] = 1, orZero(scoops), orZero(cents), one(cents != Null)
		},
		grains: grainsOf(First | Second | Hour),
	}
	Diary = &Log{
		Name: "diary", Columns: []string{"runner", "type"}, Kinds: []string{"runner", "type"}, Amount: "distance", Extra: "seconds",
		measures: []string{"rows", "distance", "seconds", "measured", "paced", "paced_distance", "paced_seconds"},
		measure: func(s *Sums, metres, seconds int64) {
			metres, seconds = max(metres, 0), max(seconds, 0)
			paced := one(metres > 0 && seconds > 0)
			*s = Sums{1, metres, seconds, one(metres > 0), paced, paced * metres, paced * seconds}
		},
		grains: grainsOf(First | Second),
	}
	Visits = &Log{
		Name: "visits", Columns: []string{"page_code"}, Kinds: []string{"page"}, Amount: "views",
		measures: []string{"rows", "views"},
		measure:  func(s *Sums, views, _ int64) { s[Rows], s[Amount] = 1, orZero(views) },
		grains:   grainsOf(First),
	}
	Logs = []*Log{Sales, Diary, Visits}
)

func orZero(n int64) int64 { return n * one(n != Null) }

func one(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// Find returns the log of a name, or nil.
func Find(name string) *Log {
	if i := slices.IndexFunc(Logs, func(l *Log) bool { return l.Name == name }); i >= 0 {
		return Logs[i]
	}
	return nil
}

// Naming returns the log that has a kind of name, and the place of that in its Kinds. The log is nil if none has.
func Naming(kind string) (*Log, int) {
	for _, l := range Logs {
		if i := slices.Index(l.Kinds, kind); i >= 0 {
			return l, i
		}
	}
	return nil, 0
}

func (l *Log) table() string { return "main.tally_" + l.Name + "_totals" }

// Stored returns a query for each spelling in one of the log's Columns, as name, with its
// amount. It leaves out the edits since the last write, of which there are none within a write.
func (l *Log) Stored(column int) string {
	return fmt.Sprintf("SELECT %s AS name, %s AS amount FROM %s WHERE parts = %d AND span = ''", l.Columns[column], l.Amount, l.table(), First<<column)
}

// Count counts the log's rows within a write, when the totals hold them all.
func (l *Log) Count(t *db.Tx) (int64, error) {
	return db.One[int64](t, "SELECT rows FROM "+l.table()+" WHERE parts = 0 AND span = ''")
}

// rows returns the log's rows, with load_id and the columns of tally_edits.
func (l *Log) rows() string {
	second, extra := "NULL", "NULL"
	if len(l.Columns) > 1 {
		second, extra = l.Columns[1], l.Extra
	}
	return fmt.Sprintf("(SELECT id, load_id, %s AS first, %s AS second, date, time, %s AS amount, %s AS extra FROM main.%s)",
		l.Columns[0], second, l.Amount, extra, l.Name)
}

// touched returns a query for the ids of the rows that have been edited since they were summed.
func (l *Log) touched() string {
	return "SELECT id FROM main.tally_edits WHERE table_name = '" + l.Name + "'"
}

// before returns those rows as they were summed.
func (l *Log) before() string {
	return "(SELECT * FROM main.tally_edits WHERE table_name = '" + l.Name + "' AND first NOT NULL)"
}
