package report

import (
	"slices"

	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// relation is a view of the database that tally narrows by the selection. Its SQL is in migrations/schema.sql.
type relation struct {
	name  string
	shape shape
	// log is the one that it sums or shows. A list of names has none.
	log *totals.Log
	// catalogue, if set, is a table without whose rows it is empty.
	catalogue string
	// kinds are those of the names that narrow it.
	kinds []string
	// madeFrom is the view under it that reads the totals.
	madeFrom totalsView
	// columns and asksFor are set for sumsOfLog.
	columns []column
	asksFor subject
}

// shape is what a relation's rows are.
type shape int

const (
	// sumsOfLog are totals of a log.
	sumsOfLog shape = iota
	// wordPairs are the bigrams of the visited pages.
	wordPairs
	// listOfNames has each name of one kind, with its key.
	listOfNames
	// rowsOfLog are a log's own, one by one.
	rowsOfLog
)

// totalsView is a view that reads the totals, and so has no dates to narrow it by.
type totalsView struct {
	name string
	// rows is a view or table that can take its place. It has the same columns for single rows, and their dates.
	rows string
}

var (
	salesSums  = totalsView{name: "tally_sales_sums", rows: "clean_sales"}
	hourSums   = totalsView{name: "tally_hour_sums", rows: "tally_hour_rows"}
	daySums    = totalsView{name: "tally_day_sums", rows: "clean_sales"}
	orderSums  = totalsView{name: "tally_order_sums", rows: "tally_order_rows"}
	diarySums  = totalsView{name: "tally_diary_sums", rows: "tally_diary_rows"}
	bestSums   = totalsView{name: "tally_best_sums", rows: "tally_best_rows"}
	visitSums  = totalsView{name: "tally_visit_sums", rows: "clean_visits"}
	kioskNames = totalsView{name: "tally_kiosk_names", rows: "sales"}
	diaryNames = totalsView{name: "tally_diary_names", rows: "diary"}
)

// These relations have rules of their own.
const (
	selectedSales   = "selected_sales"
	selectedHours   = "selected_hours"
	selectedOrders  = "selected_orders"
	selectedFlavors = "selected_flavors"
)

// relations lists them all. One that another's SQL may read comes before that.
var relations = []relation{
	{
		name: selectedSales, shape: sumsOfLog, log: totals.Sales, kinds: totals.Sales.Kinds,
		madeFrom: salesSums, columns: salesColumns,
	},
	{
		name: selectedHours, shape: sumsOfLog, log: totals.Sales, kinds: totals.Sales.Kinds,
		madeFrom: hourSums, columns: hourColumns,
	},
	{
		name: "selected_days", shape: sumsOfLog, log: totals.Sales, kinds: totals.Sales.Kinds,
		madeFrom: daySums, columns: dayColumns,
	},
	{
		name: selectedOrders, shape: sumsOfLog, log: totals.Sales, kinds: totals.Sales.Kinds,
		madeFrom: orderSums, columns: orderColumns, asksFor: askOrders,
	},
	{
		name: "selected_diary", shape: sumsOfLog, log: totals.Diary, kinds: totals.Diary.Kinds,
		madeFrom: diarySums, columns: diaryColumns,
	},
	{
		name: "selected_club", shape: sumsOfLog, log: totals.Diary, kinds: []string{"type"},
		madeFrom: diarySums, columns: diaryColumns,
	},
	{
		name: "selected_bests", shape: sumsOfLog, log: totals.Diary, kinds: totals.Diary.Kinds,
		madeFrom: bestSums, columns: bestColumns, asksFor: askBests,
	},
	{
		name: "selected_visits", shape: sumsOfLog, log: totals.Visits, kinds: totals.Visits.Kinds,
		madeFrom: visitSums, columns: visitColumns,
	},
	{
		name: "selected_bigrams", shape: wordPairs, log: totals.Visits, kinds: totals.Visits.Kinds,
		madeFrom: visitSums, catalogue: "pages",
	},
	{name: selectedFlavors, shape: listOfNames, kinds: []string{"flavor"}, catalogue: "flavors"},
	{name: "selected_kiosks", shape: listOfNames, kinds: []string{"kiosk"}, madeFrom: kioskNames},
	{name: "selected_runners", shape: listOfNames, kinds: []string{"runner"}, madeFrom: diaryNames},
	{name: "selected_types", shape: listOfNames, kinds: []string{"type"}, madeFrom: diaryNames},
	{name: "clean_sales", shape: rowsOfLog, log: totals.Sales, kinds: totals.Sales.Kinds},
	{name: "clean_diary", shape: rowsOfLog, log: totals.Diary, kinds: totals.Diary.Kinds},
	{name: "clean_visits", shape: rowsOfLog, log: totals.Visits, kinds: totals.Visits.Kinds},
}

// relationsIn returns the relations that a query reads and does not define itself, in the order of the list above.
func relationsIn(sql string) (read []relation) {
	var all []string
	for _, r := range relations {
		all = append(all, r.name)
	}
	names := sqltext.Reads(sql, all)
	for _, r := range relations {
		if slices.Contains(names, r.name) {
			read = append(read, r)
		}
	}
	return read
}

// logsOf returns the logs that some relations sum or show, each once.
func logsOf(read []relation) (logs []*totals.Log) {
	for _, r := range read {
		if r.log != nil && !slices.Contains(logs, r.log) {
			logs = append(logs, r.log)
		}
	}
	return logs
}

// kindsOfRows returns the kinds of name that the relation's rows stand for, whether or not they narrow it.
func (r relation) kindsOfRows() []string {
	if r.log == nil {
		return r.kinds
	}
	return r.log.Kinds
}

// narrowing returns a selection with only the names that narrow the relation.
func (r relation) narrowing(s selection) selection {
	for _, kind := range kinds {
		if !slices.Contains(r.kinds, kind) {
			s = s.withNames(kind, nil)
		}
	}
	return s
}

// trimmedFor returns the relation with only the columns that a query may read. Fewer columns make fewer totals.
func (r relation) trimmedFor(query string) relation {
	if r.shape != sumsOfLog {
		return r
	}
	var wanted []column
	for _, c := range r.columns {
		// Summing by hour or by date is also what leaves out the rows that have none.
		if c.by == totals.Hour || c.by == totals.Date || sqltext.MayRead(query, r.name, c.name) {
			wanted = append(wanted, c)
		}
	}
	if wanted == nil {
		// A table needs a column, and a sum makes the fewest rows.
		firstSum := slices.IndexFunc(r.columns, func(c column) bool { return c.by == 0 })
		wanted = []column{r.columns[firstSum]}
	}
	r.columns = wanted
	return r
}
