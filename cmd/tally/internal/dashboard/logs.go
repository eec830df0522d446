package dashboard

import (
	"cmp"
	"errors"

	"github.com/tally/tally/store"
)

// log is what the dashboard shows of sales, diary or visits.
type log struct {
	table, title string
	// kind is the kind of name that selects its rows, if any.
	kind string
	// unit is what its amount counts, or "" for a distance. heading names the amount above its trend.
	unit, heading string
	rankings      []ranking
}

// ranking is a built-in report, as the dashboard shows it.
type ranking struct {
	report string
	// without lists the columns that another ranking shows.
	without []string
	// aside is a column of text that is shown under the name.
	aside string
	// splitsTotal is set for a ranking that, with a single row, would only repeat the total.
	splitsTotal bool
}

var allLogs = []log{
	{table: "sales", title: "Sales", kind: "kiosk", unit: "scoop", heading: "Scoops", rankings: []ranking{
		{report: store.TopFlavors},
		{report: "kiosks", aside: "top_flavor", splitsTotal: true},
	}},
	{table: "diary", title: "Workouts", kind: "type", heading: "Distance", rankings: []ranking{
		{report: "leaderboard", without: []string{"average"}},
		{report: store.AboveAverage, without: []string{"workouts", "distance"}},
	}},
	{table: "visits", title: "Visits", unit: "view", heading: "Views", rankings: []ranking{
		{report: "top-pages", aside: "title"},
		{report: store.TopBigram},
	}},
}

func builtIn(name string) store.Definition {
	d, _ := store.FindReport(name)
	return d
}

// loadedLogs returns the logs that have rows, without the rankings that need an
// empty table. With a kind, it looks only at the log that has names of that kind.
// If it finds no log, it returns warnings or else ErrNoData.
func loadedLogs(r *store.Reader, kind string) (logs []log, warnings []store.Problem, err error) {
	var noData error
	for _, l := range allLogs {
		if kind != "" && l.kind != kind {
			continue
		}
		var rankings []ranking
		for _, wanted := range l.rankings {
			// With nothing selected, a report can only warn of an empty table.
			report, err := r.Report(wanted.report, store.Selection{All: true})
			switch {
			case errors.Is(err, store.ErrNoData):
				noData = cmp.Or(noData, err)
			case err != nil:
				return nil, nil, err
			case len(report.Warnings) > 0:
				warnings = append(warnings, report.Warnings...)
			default:
				rankings = append(rankings, wanted)
			}
		}
		if rankings != nil {
			l.rankings = rankings
			logs = append(logs, l)
		}
	}
	switch {
	case logs != nil:
		return logs, nil, nil
	case warnings != nil:
		return nil, warnings, nil
	}
	return nil, nil, noData
}
