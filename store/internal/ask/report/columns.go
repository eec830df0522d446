package report

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

// column says how a column of a relation follows from the totals.
type column struct {
	name   string
	isText bool
	// isReal is set if even a whole number is a float.
	isReal bool
	// by is what the rows must be summed by to give it. It is nothing for a sum.
	by totals.Parts
	// through is the last measure that a sum needs.
	through totals.Measure
	value   func(*totals.Total) db.Value
}

var (
	salesColumns = []column{nameColumn("kiosk", 0), nameColumn("flavor", 1), scoopsColumn, centsColumn}
	hourColumns  = []column{weekdayColumn, hourColumn, scoopsColumn, centsColumn}
	dayColumns   = []column{dateColumn, scoopsColumn, centsColumn}
	orderColumns = []column{nameColumn("kiosk", 0), sumColumn("orders", totals.Orders), centsColumn}
	bestColumns  = []column{
		nameColumn("runner", 0), nameColumn("type", 1), sumColumn("longest", totals.Longest), paceColumn,
	}
	visitColumns = []column{nameColumn("page_code", 0), sumColumn("views", totals.Amount)}
	diaryColumns = []column{
		nameColumn("runner", 0),
		nameColumn("type", 1),
		sumColumn("workouts", totals.Known),
		sumColumn("distance", totals.Amount),
		sumColumn("seconds", totals.Extra),
		sumColumn("paced_workouts", totals.Paced),
		sumColumn("paced_distance", totals.PacedAmount),
		sumColumn("paced_seconds", totals.PacedExtra),
	}
)

var (
	scoopsColumn = column{name: "scoops", through: totals.Amount, value: func(t *totals.Total) db.Value {
		return db.Scoops(t.Sums.Scoops())
	}}
	// centsColumn is NULL for sales of which none has revenue.
	centsColumn = column{name: "cents", through: totals.Known, value: func(t *totals.Total) db.Value {
		if t.Sums[totals.Known] == 0 {
			return db.Value{}
		}
		return db.Int(t.Sums[totals.Extra])
	}}
	paceColumn = column{name: "pace", isReal: true, value: func(t *totals.Total) db.Value { return t.Sums.PaceValue() }}
	dateColumn = column{name: "date", isText: true, by: totals.Date, value: func(t *totals.Total) db.Value {
		return db.Str(t.Date)
	}}
	weekdayColumn = column{name: "weekday", by: totals.Weekday, value: func(t *totals.Total) db.Value {
		return db.Int(int64(t.Weekday))
	}}
	hourColumn = column{name: "hour", by: totals.Hour, value: func(t *totals.Total) db.Value {
		return db.Int(int64(t.Hour))
	}}
)

// nameColumn returns the column for one of a log's Columns, by its place among those.
func nameColumn(name string, place int) column {
	return column{name: name, isText: true, by: totals.PartOf(place), value: func(t *totals.Total) db.Value {
		return db.Str(t.Names[place])
	}}
}

func sumColumn(name string, m totals.Measure) column {
	return column{name: name, through: m, value: func(t *totals.Total) db.Value { return db.Int(t.Sums[m]) }}
}

// declaration returns the column as CREATE TABLE takes it. Without a type, SQLite would not index it for a join.
func (c column) declaration() string {
	if c.isText {
		return c.name + " TEXT"
	}
	if c.isReal {
		return c.name + " REAL"
	}
	return c.name + " NUMERIC"
}
