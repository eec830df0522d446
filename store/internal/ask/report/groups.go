package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// group is one day, week, kiosk or the like, for which --by runs a report.
type group struct {
	label string
	// selection is narrowed to the group, and has no By.
	selection selection
}

// narrow returns a caller's selection, narrowed to the group. by is what the groups are by.
func (g group) narrow(given api.Selection, by string) api.Selection {
	s := selection{Selection: given}
	switch {
	case isCalendarUnit(by):
		s = s.during(g.selection.period())
	case isKind(by):
		s = s.withNames(by, g.selection.names(by))
		s.Names = nil
	default:
		s.Weekday = g.selection.Weekday
	}
	return s.Selection
}

// groupsOf returns those groups of a selection that have rows in some logs, in order.
func groupsOf(sums *summer, logs []*totals.Log, s selection) ([]group, error) {
	by := s.By
	s.By = ""
	switch {
	case isCalendarUnit(by):
		return groupsByUnit(sums, logs, s, calendar.Unit(by))
	case isKind(by):
		return groupsByName(sums, logs, s, by)
	}
	return groupsByWeekday(sums, logs, s)
}

func groupsByUnit(sums *summer, logs []*totals.Log, s selection, unit calendar.Unit) (groups []group, err error) {
	// Months are quicker to sum than days, and they make up quarters and years.
	part := totals.Month
	if unit == calendar.Day || unit == calendar.Week {
		part = totals.Date
	}
	keys, err := datesWithRows(sums, logs, s, part)
	for _, key := range keys {
		day := key.Date
		if part == totals.Month {
			day += "-01"
		}
		period, label := unit.Around(day)
		if len(groups) == 0 || label != groups[len(groups)-1].label {
			groups = append(groups, group{label: label, selection: s.during(period.Within(s.period()))})
		}
	}
	return groups, err
}

func groupsByWeekday(sums *summer, logs []*totals.Log, s selection) (groups []group, err error) {
	keys, err := datesWithRows(sums, logs, s, totals.Weekday)
	for _, key := range keys {
		s.Weekday = key.Weekday
		groups = append(groups, group{label: calendar.Weekdays[key.Weekday-1], selection: s})
	}
	return groups, err
}

// datesWithRows returns the days, the months or the weekdays that have selected rows, in order and each once.
func datesWithRows(sums *summer, logs []*totals.Log, s selection, part totals.Parts) (keys []totals.Key, err error) {
	for _, log := range logs {
		found, err := sums.sum(totals.Query{Log: log, By: part}, s)
		if err != nil {
			return nil, err
		}
		for _, total := range found {
			keys = append(keys, totals.Key{Date: total.Date, Weekday: total.Weekday})
		}
	}
	slices.SortFunc(keys, func(a, b totals.Key) int {
		return cmp.Or(strings.Compare(a.Date, b.Date), cmp.Compare(a.Weekday, b.Weekday))
	})
	return slices.Compact(keys), nil
}

// groupsByName returns a group for each name of a kind that has rows in the period, or in the one that it is compared
// with. If the kind is rolled up, there is one for each category of those names.
func groupsByName(sums *summer, logs []*totals.Log, s selection, kind string) (groups []group, err error) {
	withRows, err := sums.namesWithRows(kind, s)
	if err != nil {
		return nil, err
	}
	if s.Compare != "" {
		c, err := comparisonFor(sums, logs, s)
		if err != nil {
			return nil, err
		}
		earlier, err := sums.namesWithRows(kind, s.during(c.before))
		if err != nil {
			return nil, err
		}
		maps.Copy(withRows, earlier)
	}
	categories := s.rollups[kind]
	members := map[string][]string{}
	for name := range withRows {
		members[name] = []string{name}
	}
	if categories != nil {
		members = categoriesWithRows(categories, s.names(kind), withRows)
	}
	s.siblings = siblings{kind: kind, names: s.names(kind), areCategories: categories != nil}
	for _, label := range names.Sorted(kind, maps.Keys(members)) {
		s.label = label
		groups = append(groups, group{label: label, selection: s.withNames(kind, members[label])})
	}
	return groups, nil
}

// categoriesWithRows returns the chosen names in each category, if any of those has rows. If chosen is nil, all are.
func categoriesWithRows(categories *names.Categories, chosen []string, withRows map[string]bool) map[string][]string {
	members := categories.Split(chosen)
	maps.DeleteFunc(members, func(_ string, some []string) bool {
		return !slices.ContainsFunc(some, func(name string) bool { return withRows[name] })
	})
	return members
}
