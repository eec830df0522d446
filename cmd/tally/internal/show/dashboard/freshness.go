package dashboard

import (
	"slices"
	"strings"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/problem"
)

const (
	// freshDays lets data be fresh if it reaches yesterday, since today's export may not have been made yet.
	freshDays = 1
	// staleDays lets data be a week old before it is stale, since many organisations load weekly.
	staleDays = 7
)

// freshnessState is the class that gives the freshness its colour.
type freshnessState string

const (
	fresh freshnessState = "fresh"
	stale freshnessState = "stale"
	// unsure claims nothing either way.
	unsure freshnessState = "unsure"
)

// freshness says how recent the data is.
type freshness struct {
	State    freshnessState
	Headline string
	// Logs says how far each log goes.
	Logs     []string
	Warnings []string
}

// describe says how far each log goes, and judges them together.
func (f *freshness) describe(histories []*history, mayLackData bool) {
	f.State, f.Headline = judge(histories, mayLackData)
	for _, h := range histories {
		f.Logs = append(f.Logs, h.title+" "+reachOf(h))
		if end := h.extent().until; end > h.today {
			f.Warnings = append(f.Warnings, h.title+" have dates after today, up to "+longDate(end))
		}
	}
}

// addWarnings adds each different warning once. It names no file, since a page may go to anyone.
func (f *freshness) addWarnings(warnings []store.Problem) {
	for _, warning := range warnings {
		warning.File = ""
		if !slices.Contains(f.Warnings, warning.String()) {
			f.Warnings = append(f.Warnings, warning.String())
		}
	}
}

// judge returns the state of the logs and its headline, by the log that is furthest behind.
func judge(histories []*history, mayLackData bool) (freshnessState, string) {
	if mayLackData {
		return stale, "Some data may be missing"
	}
	if behind := furthestBehind(histories); behind != nil {
		age := behind.daysOld()
		headline := "The latest " + strings.ToLower(behind.title) + " are " + problem.Plural(age, "day") + " old"
		if age > staleDays {
			return stale, headline
		}
		return unsure, headline
	}
	switch {
	case histories == nil:
		return unsure, "No sales, workouts or visits are loaded"
	case slices.ContainsFunc(histories, isUndated):
		return unsure, "The age of the data is not known"
	case slices.ContainsFunc(histories, isOld):
		return fresh, "The data reaches the end of the period"
	}
	return fresh, "The data is up to date"
}

func isUndated(h *history) bool { return h.lastDate == "" }

func isOld(h *history) bool { return !isUndated(h) && h.daysOld() > freshDays }

// furthestBehind returns the log that ends first, of those that are old and end before the period does, or nil.
func furthestBehind(histories []*history) *history {
	var furthest *history
	for _, h := range histories {
		isBehind := isOld(h) && h.lastDate < h.lastDueDate()
		if !isBehind {
			continue
		}
		if furthest == nil || h.lastDate < furthest.lastDate {
			furthest = h
		}
	}
	return furthest
}

// reachOf says how far a log's data goes.
func reachOf(h *history) string {
	switch {
	case h.allTime.Rows == 0:
		return "have no rows"
	case isUndated(h):
		return "have no dates up to today"
	case h.daysOld() == 0:
		return "to " + longDate(h.lastDate) + ", today"
	case h.daysOld() == 1:
		return "to " + longDate(h.lastDate) + ", yesterday"
	}
	return "to " + longDate(h.lastDate) + ", " + problem.Plural(h.daysOld(), "day") + " ago"
}
