package report

import (
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/sqltext"
)

// relation is a name that a query can read, and that tally defines from the selection.
type relation struct {
	name string
	// log is the table that it sums, if any, and catalogue one without which it is empty.
	log, catalogue *dataset.Table
	// flags are those that narrow it.
	flags []string
	// sql returns its query, and how that is run.
	sql func(*builder) (how, sql string)
}

var periodFlags = []string{"since", "until", "period"}

// dated adds to a log's flags those of periods, and --by for what it can be grouped by.
func dated(flags ...string) []string {
	for _, by := range Groupings() {
		if slices.Contains(flags, by) || slices.Contains(calendar.Units, calendar.Unit(by)) {
			flags = append(flags, "by "+by)
		}
	}
	return append(flags, periodFlags...)
}

var relations = []relation{
	{"selected_sales", dataset.Sales, nil, dated("kiosk", "all"), sumsOf(dataset.Sales, "scoops")},
	{"selected_diary", dataset.Diary, nil, dated("type", "all"), sumsOf(dataset.Diary, "known AS workouts, distance")},
	{"selected_visits", dataset.Visits, nil, dated(), sumsOf(dataset.Visits, "views")},
	{"selected_bigrams", dataset.Visits, dataset.Pages, dated("ignore"), func(b *builder) (string, string) { return inline, b.bigrams() }},
	{"selected_flavors", nil, dataset.Flavors, nil, func(b *builder) (string, string) { return inline, b.flavors() }},
	{"selected_kiosks", nil, nil, []string{"kiosk"}, listOf("kiosk")},
	{"selected_runners", nil, nil, nil, listOf("runner")},
}

func sumsOf(log *dataset.Table, columns string) func(*builder) (how, sql string) {
	return func(b *builder) (string, string) { return b.summed(log, columns) }
}

func listOf(kind string) func(*builder) (how, sql string) {
	return func(b *builder) (string, string) { return inline, b.listed(kind) }
}

// relationsIn returns the relations that a query reads and does not define itself.
func relationsIn(sql string) []relation {
	var names []string
	for _, r := range relations {
		names = append(names, r.name)
	}
	names = sqltext.Reads(sql, names)
	return slices.DeleteFunc(slices.Clone(relations), func(r relation) bool { return !slices.Contains(names, r.name) })
}

func logsOf(read []relation) (logs []*dataset.Table) {
	for _, r := range read {
		if r.log != nil && !slices.Contains(logs, r.log) {
			logs = append(logs, r.log)
		}
	}
	return logs
}
