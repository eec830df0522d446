package calendar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Names lists the periods that depend on the day, and Forms the other ways to write one.
var Names, Forms = []string{
	"today", "yesterday", "this-week", "last-week", "this-month", "last-month", "this-quarter", "last-quarter", "this-year", "last-year",
}, []string{"last-N-days", "YYYY-MM", "YYYY-Qn", "YYYY"}

// Named returns the period of a name, as seen from today's date.
func Named(name, today string) (Period, bool) {
	if back := slices.Index([]string{"today", "yesterday"}, name); back >= 0 {
		return Period{Add(today, -back), Add(today, -back)}, true
	}
	for _, unit := range Units[1:] {
		if name == "this-"+string(unit) || name == "last-"+string(unit) {
			p, _ := unit.Around(today)
			if strings.HasPrefix(name, "last-") {
				p, _ = unit.Around(Add(p.Since, -1))
			}
			return p, true
		}
	}
	if n := LastDays(name); n > 0 {
		return Period{Add(today, -n), Add(today, -1)}, true
	}
	return written(name)
}

// written returns the year, month or quarter that has a label.
func written(label string) (Period, bool) {
	unit, date := Unit("year"), label+"-01-01"
	year, part, hasPart := strings.Cut(label, "-")
	if quarter := slices.Index([]string{"Q1", "Q2", "Q3", "Q4"}, strings.ToUpper(part)); quarter >= 0 {
		unit, date = "quarter", fmt.Sprintf("%s-%02d-01", year, 3*quarter+1)
	} else if hasPart {
		unit, date = "month", label+"-01"
	}
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return Period{}, false
	}
	p, _ := unit.Around(date)
	return p, true
}

// LastDays returns the N of last-N-days, or 0 for any other name.
func LastDays(name string) int {
	digits := strings.TrimSuffix(strings.TrimPrefix(name, "last-"), "-days")
	n, _ := strconv.Atoi(digits)
	if name != fmt.Sprintf("last-%d-days", n) || n > 99_999 {
		return 0
	}
	return max(n, 0)
}
