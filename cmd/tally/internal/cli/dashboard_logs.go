package cli

import (
	"cmp"
	"errors"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// This file says what the dashboard shows of each log.

type dashboardLog struct {
	table, title string
	// kind is the kind of name that selects its rows, if any.
	kind string
	// unit is what its amount counts, or "" for a distance. measure names the amount in a heading.
	unit, measure string
	rankings      []dashboardRanking
}

type dashboardRanking struct {
	report string
	// without lists the columns that another ranking shows.
	without []string
	// aside is a column of text that goes with the name.
	aside string
	// splitsTotal is set for one that, with a single row, would only repeat the total.
	splitsTotal bool
}

var dashboardLogs = []dashboardLog{
	{table: "sales", title: "Sales", kind: "kiosk", unit: "scoop", measure: "Scoops", rankings: []dashboardRanking{
		{report: store.TopFlavors}, {report: "kiosks", aside: "top_flavor", splitsTotal: true},
	}},
	{table: "diary", title: "Workouts", kind: "type", measure: "Distance", rankings: []dashboardRanking{
		{report: "leaderboard", without: []string{"average"}}, {report: store.AboveAverage, without: []string{"workouts", "distance"}},
	}},
	{table: "visits", title: "Visits", unit: "view", measure: "Views", rankings: []dashboardRanking{
		{report: "top-pages", aside: "title"}, {report: store.TopBigram},
	}},
}

func builtIn(name string) store.Definition {
	d, _ := store.FindReport(name)
	return d
}

// splitReport returns a report whose groups are the names of a kind.
func splitReport(kind string) store.Definition {
	return builtIn(map[string]string{"kiosk": "kiosks", "type": "leaderboard"}[kind])
}

// loadedLogs returns the logs that have rows, each with the rankings whose tables all have some. A kind,
// if given, leaves only the log with such names. If there is no log, there are warnings or ErrNoData.
func loadedLogs(r *store.Reader, kind string) (logs []dashboardLog, warnings []store.Problem, err error) {
	var nothing error
	for _, log := range dashboardLogs {
		if kind != "" && log.kind != kind {
			continue
		}
		var rankings []dashboardRanking
		for _, ranking := range log.rankings {
			// With nothing selected, a report can only warn of an empty table.
			report, err := r.Report(ranking.report, store.Selection{All: true})
			switch {
			case errors.Is(err, store.ErrNoData):
				nothing = cmp.Or(nothing, err)
			case err != nil:
				return nil, nil, err
			case len(report.Warnings) > 0:
				warnings = append(warnings, report.Warnings...)
			default:
				rankings = append(rankings, ranking)
			}
		}
		if rankings != nil {
			log.rankings = rankings
			logs = append(logs, log)
		}
	}
	switch {
	case logs != nil:
		return logs, nil, nil
	case warnings != nil:
		return nil, warnings, nil
	}
	return nil, nil, nothing
}

// measure shows a log's amounts.
type measure struct {
	unit string
	// size is how many scoops, metres or views make one unit.
	size       float64
	isDistance bool
}

func (l dashboardLog) measuredIn(distanceUnit string) measure {
	if l.unit != "" {
		return measure{unit: l.unit, size: 1}
	}
	return measure{distanceUnit, map[string]float64{"m": 1, "km": 1000, "mi": 1609.344}[distanceUnit], true}
}

func (m measure) value(amount int64) float64 { return float64(amount) / m.size }

func (m measure) figure(amount int64) string {
	if m.size == 1 {
		return render.Figure(m.value(amount), 0)
	}
	// As in the rankings, a half rounds up, although a float may hold it a little short.
	return render.Figure(m.value(amount)+1e-9, 2)
}

func (m measure) noun(amount int64) string {
	if m.isDistance || amount == 1 {
		return m.unit
	}
	return m.unit + "s"
}

func (m measure) text(amount int64) string { return m.figure(amount) + " " + m.noun(amount) }
