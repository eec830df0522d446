package dashboard

import (
	"cmp"
	"fmt"
	"time"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// mostKiosksNamed is how many kiosks get a warning each at the top of the page. More would bury its headline.
const mostKiosksNamed = 3

// kioskDays knows on how many days each kiosk has sales, whether it is selected or not. A kiosk with fewer days
// than another may have a file missing.
type kioskDays struct {
	// counted is for the days that the totals count, and before for those that they are held against.
	counted, before map[string]int
	// most is the highest of counted, and outOf words it, as in "of 7 days".
	most  int
	outOf string
}

func readKioskDays(database *store.Reader, h *history, now time.Time) (*kioskDays, error) {
	counted, err := countKioskDays(database, h.counted, now)
	if err != nil {
		return nil, err
	}
	k := &kioskDays{counted: counted}
	if h.before.isSet() {
		k.before, err = countKioskDays(database, h.before, now)
		if err != nil {
			return nil, err
		}
	}
	for _, days := range counted {
		k.most = max(k.most, days)
	}
	k.outOf = "of " + show.Plural(k.most, "day")
	if h.countsLatestDays() && k.most == h.counted.length() {
		k.outOf = "of the last " + show.Plural(k.most, "day")
	}
	return k, nil
}

// countKioskDays returns, for every kiosk, on how many days of a range it has sales, up to today.
func countKioskDays(database *store.Reader, r dayRange, now time.Time) (map[string]int, error) {
	today := now.Format(time.DateOnly)
	until := min(cmp.Or(r.until, today), today)
	kiosks, err := database.DaysReported(store.Selection{Since: r.since, Until: until, All: true, Now: now})
	if err != nil {
		return nil, err
	}
	days := map[string]int{}
	for _, kiosk := range kiosks {
		days[kiosk.Kiosk] = kiosk.Days
	}
	return days, nil
}

// shortfall returns a text such as "4 of 7 days", or "" if the kiosk has as many days as any other, or has closed.
func (k *kioskDays) shortfall(kiosk string) string {
	days := k.counted[kiosk]
	hasClosed := days == 0 && k.before[kiosk] == 0
	if days == k.most || hasClosed {
		return ""
	}
	return fmt.Sprintf("%d %s", days, k.outOf)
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
		return []string{fmt.Sprintf("%d kiosks reported on fewer days than the others", len(lines))}
	}
	return lines
}
