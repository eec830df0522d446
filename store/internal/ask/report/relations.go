package report

import (
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// relation is a name that a query can read, and that tally defines from the selection.
type relation struct {
	name string
	// log is the table that it reads, or nil for a list of names. catalogue is a table without which it is empty.
	log       *totals.Log
	catalogue string
	// kinds are those of the names that narrow it.
	kinds []string
	// columns are set if it is a sum of the log's rows.
	columns []column
}

// column is one of a relation that sums a log, both as SQL over a row of the log's view and as a part of a total.
type column struct {
	name, sql string
	// by is what the rows must be summed by to give it or, if that is nothing, through is the last measure that it needs.
	by      totals.Parts
	through totals.Measure
	value   func(*totals.Total) db.Value
}

func nameColumn(name string, place int) column {
	return column{name, name, totals.First << place, 0, func(t *totals.Total) db.Value { return db.Str(t.Names[place]) }}
}

func sumColumn(name, sql string, m totals.Measure) column {
	return column{name, sql, 0, m, func(t *totals.Total) db.Value { return db.Int(t.Sums[m]) }}
}

const isPaced = "distance > 0 AND seconds > 0"

var (
	scoops = sumColumn("scoops", "scoops", totals.Amount)
	cents  = column{"cents", "cents", 0, totals.Known, func(t *totals.Total) db.Value {
		if t.Sums[totals.Known] == 0 {
			return db.Value{}
		}
		return db.Int(t.Sums[totals.Extra])
	}}
	weekday = column{"weekday", weekdayOfDate, totals.Weekday, 0, func(t *totals.Total) db.Value { return db.Int(int64(t.Weekday)) }}
	hour    = column{"hour", "CAST(time AS INTEGER)", totals.Hour, 0, func(t *totals.Total) db.Value { return db.Int(int64(t.Hour)) }}

	workouts = []column{
		nameColumn("runner", 0), nameColumn("type", 1),
		sumColumn("workouts", "distance NOT NULL", totals.Known),
		sumColumn("distance", "coalesce(distance, 0)", totals.Amount),
		sumColumn("seconds", "iif(seconds > 0, seconds, 0)", totals.Extra),
		sumColumn("paced_workouts", "iif("+isPaced+", 1, 0)", totals.Paced),
		sumColumn("paced_distance", "iif("+isPaced+", distance, 0)", totals.PacedAmount),
		sumColumn("paced_seconds", "iif("+isPaced+", seconds, 0)", totals.PacedExtra),
	}
)

const weekdayOfDate = "(strftime('%w', date) + 6) % 7 + 1"

var relations = []relation{
	{"selected_sales", totals.Sales, "", totals.Sales.Kinds, []column{nameColumn("kiosk", 0), nameColumn("flavor", 1), scoops, cents}},
	{"selected_hours", totals.Sales, "", totals.Sales.Kinds, []column{weekday, hour, scoops, cents}},
	{"selected_diary", totals.Diary, "", totals.Diary.Kinds, workouts},
	{"selected_club", totals.Diary, "", []string{"type"}, workouts},
	{"selected_visits", totals.Visits, "", totals.Visits.Kinds, []column{nameColumn("page_code", 0), sumColumn("views", "views", totals.Amount)}},
	{"selected_bigrams", totals.Visits, "pages", totals.Visits.Kinds, nil},
	{"selected_flavors", nil, "flavors", []string{"flavor"}, nil},
	{"selected_kiosks", nil, "", []string{"kiosk"}, nil},
	{"selected_runners", nil, "", []string{"runner"}, nil},
	{"selected_types", nil, "", []string{"type"}, nil},
	{"clean_sales", totals.Sales, "", totals.Sales.Kinds, nil},
	{"clean_diary", totals.Diary, "", totals.Diary.Kinds, nil},
	{"clean_visits", totals.Visits, "", totals.Visits.Kinds, nil},
}

func (r relation) isBigrams() bool { return r.catalogue == "pages" }

func (r relation) isHours() bool {
	return slices.ContainsFunc(r.columns, func(c column) bool { return c.by == totals.Hour })
}

// isView reports whether the relation narrows the view of its own name.
func (r relation) isView() bool { return r.log != nil && r.columns == nil && !r.isBigrams() }

// relationsIn returns the relations that a query reads and does not define itself.
func relationsIn(sql string) []relation {
	var names []string
	for _, r := range relations {
		names = append(names, r.name)
	}
	names = sqltext.Reads(sql, names)
	return slices.DeleteFunc(slices.Clone(relations), func(r relation) bool { return !slices.Contains(names, r.name) })
}

func logsOf(read []relation) (logs []*totals.Log) {
	for _, r := range read {
		if r.log != nil && !slices.Contains(logs, r.log) {
			logs = append(logs, r.log)
		}
	}
	return logs
}

// narrow returns a selection with only the names that narrow the relation.
func (r relation) narrow(s Selection) Selection {
	for _, kind := range kinds {
		if !slices.Contains(r.kinds, kind) {
			*s.names(kind) = nil
		}
	}
	return s
}

// columnsFor returns those of the relation's columns that a query may read. There is at least one.
func (r relation) columnsFor(query string) []column {
	columns := slices.DeleteFunc(slices.Clone(r.columns), func(c column) bool {
		return c.by != totals.Hour && !sqltext.MayRead(query, c.name)
	})
	if len(columns) == 0 && r.columns != nil {
		return r.columns[len(r.log.Columns):][:1]
	}
	return columns
}
