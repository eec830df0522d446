package dashboard

import (
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show/render"
)

// Data is fresh if it reaches yesterday. It is stale after a week, since many organisations load weekly.
const freshDays, staleDays = 1, 7

// freshness says how recent the data is.
type freshness struct {
	// State is "fresh", "stale", or "unsure" to claim nothing either way.
	State, Headline string
	Logs, Warnings  []string
}

// addFreshness says how far each log goes, and when it was last loaded.
func (b *builder) addFreshness() {
	f := &b.page.Freshness
	f.State, f.Headline = verdict(b.histories, b.page.Alerts != nil)
	for _, h := range b.histories {
		f.Logs = append(f.Logs, h.title+" "+reach(h))
		if end := h.span().until; end > h.today {
			f.Warnings = append(f.Warnings, h.title+" have dates after today, up to "+longDate(end))
		}
		at, err := b.reader.LastLoaded(h.table)
		if b.check(err) && !at.IsZero() {
			b.page.Loaded = append(b.page.Loaded, h.table+" "+at.In(b.selection.Now.Location()).Format("2006-01-02 15:04"))
		}
	}
	for _, warning := range b.warnings {
		// The page may go to anyone, so it names no file.
		warning.File = ""
		if !slices.Contains(f.Warnings, warning.String()) {
			f.Warnings = append(f.Warnings, warning.String())
		}
	}
}

// verdict judges the logs by the one that is furthest behind.
func verdict(histories []*history, hasAlerts bool) (state, headline string) {
	var behind *history
	allDated, upToToday := true, true
	for _, h := range histories {
		switch {
		case h.last == "":
			allDated = false
		case h.age() <= freshDays:
			// This log is fresh.
		case h.last >= h.due():
			upToToday = false
		case behind == nil || h.last < behind.last:
			behind = h
		}
	}
	switch {
	case hasAlerts:
		return "stale", "Some data may be missing"
	case behind != nil:
		state = "unsure"
		if behind.age() > staleDays {
			state = "stale"
		}
		return state, "The latest " + strings.ToLower(behind.title) + " are " + render.Plural(behind.age(), "day") + " old"
	case histories == nil:
		return "unsure", "No sales, workouts or visits are loaded"
	case !allDated:
		return "unsure", "The age of the data is not known"
	case upToToday:
		return "fresh", "The data is up to date"
	}
	return "fresh", "The data reaches the end of the period"
}

// reach says how far a log's data goes.
func reach(h *history) string {
	switch {
	case h.Rows == 0:
		return "have no rows"
	case h.last == "":
		return "have no dates up to today"
	case h.age() == 0:
		return "to " + longDate(h.last) + ", today"
	case h.age() == 1:
		return "to " + longDate(h.last) + ", yesterday"
	}
	return "to " + longDate(h.last) + ", " + render.Plural(h.age(), "day") + " ago"
}
