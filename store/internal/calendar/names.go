package calendar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Names lists the periods that have a fixed name.
var Names = []string{
	"today", "yesterday",
	"this-week", "last-week",
	"this-month", "last-month",
	"this-quarter", "last-quarter",
	"this-year", "last-year",
}

// Forms lists the other ways to write a period, as help shows them.
var Forms = []string{"last-N-days", "YYYY-MM", "YYYY-Qn", "YYYY"}

// Named returns the period that one of the Names or Forms means today, and false for any other name.
func Named(name, today string) (Period, bool) {
	yesterday := Add(today, -1)
	switch name {
	case "today":
		return Period{Since: today, Until: today}, true
	case "yesterday":
		return Period{Since: yesterday, Until: yesterday}, true
	}
	for _, unit := range []Unit{Week, Month, Quarter, Year} {
		switch name {
		case "this-" + string(unit):
			current, _ := unit.Around(today)
			return current, true
		case "last-" + string(unit):
			return unit.before(today), true
		}
	}
	if n := LastDays(name); n > 0 {
		return Period{Since: Add(today, -n), Until: yesterday}, true
	}
	return labelled(name)
}

// labelled returns the period that a label such as 2026, 2026-03 or 2026-Q1 means.
func labelled(label string) (Period, bool) {
	year, part, hasPart := strings.Cut(label, "-")
	quarter := slices.Index([]string{"Q1", "Q2", "Q3", "Q4"}, strings.ToUpper(part)) + 1
	switch {
	case !hasPart:
		return startingOn(Year, year+"-01-01")
	case quarter > 0:
		return startingOn(Quarter, fmt.Sprintf("%s-%02d-01", year, firstMonthOf(quarter)))
	}
	return startingOn(Month, label+"-01")
}

// startingOn returns the unit that starts on a date, and false if that is not a valid date.
func startingOn(unit Unit, date string) (Period, bool) {
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return Period{}, false
	}
	whole, _ := unit.Around(date)
	return whole, true
}

// maxLastDays is the largest N of last-N-days. It is about 270 years, so the period starts in a year of four digits.
const maxLastDays = 99_999

// LastDays returns the N of last-N-days, or 0 for any other name.
func LastDays(name string) int {
	digits := strings.TrimSuffix(strings.TrimPrefix(name, "last-"), "-days")
	n, err := strconv.Atoi(digits)
	if err != nil || n < 1 || n > maxLastDays {
		return 0
	}
	// Atoi also takes 07 and +7, and the name may have lacked its prefix or suffix.
	if name != fmt.Sprintf("last-%d-days", n) {
		return 0
	}
	return n
}
