package dashboard

import (
	"strings"
	"time"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// Data is fresh if it reaches yesterday. It is stale after a week, since many organisations load weekly.
const freshDays, staleDays = 1, 7

// freshness judges the logs by the one that is furthest behind.
func freshness(histories []*history, hasAlerts bool) render.Freshness {
	var f render.Freshness
	var behind *history
	allDated, upToToday := true, true
	for _, h := range histories {
		f.Logs = append(f.Logs, render.Fact{Name: h.log.title, Text: reach(h)})
		if end := h.span().until; end > h.today {
			f.Warnings = append(f.Warnings, h.log.table+" has rows dated after today, up to "+longDate(end))
		}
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
	f.State = render.Unsure
	switch {
	case hasAlerts:
		f.State, f.Headline = render.Stale, "Some data may be missing"
	case behind != nil:
		f.Headline = "The latest " + strings.ToLower(behind.log.title) + " are " + render.Plural(behind.age(), "day") + " old"
		if behind.age() > staleDays {
			f.State = render.Stale
		}
	case histories == nil:
		f.Headline = "No sales, workouts or visits are loaded"
	case !allDated:
		f.Headline = "The age of the data is not known"
	case upToToday:
		f.State, f.Headline = render.Fresh, "The data is up to date"
	default:
		f.State, f.Headline = render.Fresh, "The data reaches the end of the period"
	}
	return f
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

// lastLoaded says when each log was last loaded, if any ever was.
func lastLoaded(r *store.Reader, logs []log, zone *time.Location) (string, error) {
	var times []string
	for _, l := range logs {
		at, err := r.LastLoaded(l.table)
		if err != nil {
			return "", err
		}
		if !at.IsZero() {
			times = append(times, l.table+" "+at.In(zone).Format("2006-01-02 15:04"))
		}
	}
	if times == nil {
		return "", nil
	}
	return "Last loaded: " + strings.Join(times, ", "), nil
}
