package dashboard

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tally/tally/store"
	"github.com/tally/tally/store/problem"
)

const (
	// mostKiosksNamed is how many kiosks get a warning each at the top of the page. More would bury its headline.
	mostKiosksNamed = 3
	// habitDays is how far before the counted days a kiosk's habits are looked for. Much more would reach into another
	// season.
	habitDays = 8 * daysInWeek
)

// tradingDays says on which days of a period each kiosk has sales, whether it is selected or not.
type tradingDays struct {
	// dates are those of each kiosk's sales, and open those of any kiosk's, both in order.
	dates map[string][]string
	open  []string
}

// knownDays holds the tradingDays that have been read. Each kiosk's page would otherwise go through all the kiosks.
type knownDays map[daysQuestion]tradingDays

type daysQuestion struct {
	database *store.Reader
	period   dayRange
}

func (known knownDays) read(database *store.Reader, period dayRange, now time.Time) (tradingDays, error) {
	question := daysQuestion{database, period}
	if days, isKnown := known[question]; isKnown {
		return days, nil
	}
	kiosks, err := database.DaysReported(store.Selection{Since: period.since, Until: period.until, All: true, Now: now})
	if err != nil {
		return tradingDays{}, err
	}
	days := tradingDays{dates: map[string][]string{}}
	open := map[string]bool{}
	for _, kiosk := range kiosks {
		days.dates[kiosk.Kiosk] = kiosk.Dates
		for _, date := range kiosk.Dates {
			open[date] = true
		}
	}
	days.open = slices.Sorted(maps.Keys(open))
	known[question] = days
	return days, nil
}

// kioskDays holds the tradingDays against a page's history. A kiosk that lacks a day on which it usually trades, and on
// which another has sales, may have a file missing.
type kioskDays struct {
	tradingDays
	history *history
}

func readKioskDays(database *store.Reader, h *history, now time.Time) (*kioskDays, error) {
	period := dayRange{until: min(cmp.Or(h.counted.until, h.today), h.today)}
	if h.counted.since != "" {
		period.since = addDays(min(h.counted.since, period.until), -habitDays)
	}
	days, err := h.knownDays.read(database, period, now)
	return &kioskDays{tradingDays: days, history: h}, err
}

func (k *kioskDays) hasSales(kiosk, date string) bool {
	_, found := slices.BinarySearch(k.dates[kiosk], date)
	return found
}

// isRetired reports whether a kiosk has no sale in the counted days, nor in as many just before them.
func (k *kioskDays) isRetired(kiosk string) bool {
	dates := k.dates[kiosk]
	counted := k.history.counted
	if len(dates) == 0 || counted.since == "" {
		return len(dates) == 0
	}
	counted.until = k.history.lastDueDate()
	return dates[len(dates)-1] < addDays(counted.since, -counted.length())
}

// usualWeekdays returns those that some dates of sales have at least half the time, from the first to the last.
func (k *kioskDays) usualWeekdays(dates []string) map[time.Weekday]bool {
	lifetime := dayRange{since: dates[0], until: dates[len(dates)-1]}
	var open, traded [daysInWeek]int
	for _, date := range k.open {
		if !lifetime.holds(date) {
			continue
		}
		weekday := midnight(date).Weekday()
		open[weekday]++
		if _, hasSales := slices.BinarySearch(dates, date); hasSales {
			traded[weekday]++
		}
	}
	usual := map[time.Weekday]bool{}
	for weekday := range time.Weekday(daysInWeek) {
		usual[weekday] = traded[weekday] > 0 && 2*traded[weekday] >= open[weekday]
	}
	return usual
}

// shortfall returns a text such as "4 of 7 days", or "" if the kiosk lacks none of its usual days.
func (k *kioskDays) shortfall(kiosk string) string {
	if k.isRetired(kiosk) {
		return ""
	}
	h := k.history
	usual := k.usualWeekdays(k.dates[kiosk])
	var due, reported int
	for _, date := range k.open {
		hasOpened := date >= k.dates[kiosk][0]
		// Today's file may be yet to come.
		isAwaited := date == h.today && !k.hasSales(kiosk, date)
		if !hasOpened || isAwaited || !h.counted.holds(date) || !usual[midnight(date).Weekday()] {
			continue
		}
		due++
		if k.hasSales(kiosk, date) {
			reported++
		}
	}
	switch {
	case reported == due:
		return ""
	case h.countsLatestDays() && due == h.counted.length():
		return fmt.Sprintf("%d of the last %s", reported, problem.Plural(due, "day"))
	}
	return fmt.Sprintf("%d of %s", reported, problem.Plural(due, "day"))
}

// warnOf names at the top of the page the selected kiosks that lack days. c is their ranking, which may have rolled
// them up or cut some.
func (k *kioskDays) warnOf(r *rankings, c *card) (err error) {
	showsEach := r.selection.Top <= 0 && !slices.Contains(r.selection.Rollup, "kiosk")
	if c.rows != nil && !showsEach {
		selection := r.selection
		selection.Rollup, selection.Compare, selection.Top = nil, "", -1
		// The ranking has given the report's own warnings.
		c, _, err = (&cardReader{database: r.database}).read(builtIn("kiosks"), selection)
		if err != nil {
			return err
		}
	}
	var kiosks []string
	for _, row := range c.rows {
		kiosks = append(kiosks, c.cell(row, "kiosk").Text)
	}
	warnings := k.warnings(kiosks)
	r.page.Freshness.Warnings = append(r.page.Freshness.Warnings, warnings...)
	r.page.hasMarkedKiosk = warnings != nil
	return nil
}

// closedDays returns the days on which another kiosk has sales, and which are no usual weekday of the selected ones.
func (k *kioskDays) closedDays() map[string]bool {
	var dates []string
	for _, day := range k.history.days {
		dates = append(dates, day.Date)
	}
	closed := map[string]bool{}
	// A kiosk has no habits until its first week is over.
	if dates == nil || daysBetween(dates[0], dates[len(dates)-1]) < daysInWeek {
		return closed
	}
	usual := k.usualWeekdays(dates)
	for _, date := range k.open {
		closed[date] = !usual[midnight(date).Weekday()]
	}
	return closed
}

// warnings returns the lines that say which of some kiosks lack days.
func (k *kioskDays) warnings(kiosks []string) []string {
	var lines []string
	for _, kiosk := range kiosks {
		if shortfall := k.shortfall(kiosk); shortfall != "" {
			lines = append(lines, kiosk+" reported on "+shortfall)
		}
	}
	if len(lines) > mostKiosksNamed {
		return []string{fmt.Sprintf("%d kiosks reported on fewer days than usual", len(lines))}
	}
	return lines
}
