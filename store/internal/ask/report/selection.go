package report

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
)

// selection is a caller's Selection, or one group of it.
type selection struct {
	api.Selection
	// rollups is set once its names have been resolved. The selected names are never categories, so rows are narrowed
	// before they are rolled up.
	rollups rollups
	// siblings is set for a group that is one name or category of many, and label is then that name or category.
	siblings siblings
	label    string
}

// siblings are the groups that a selection is split into by a kind of name. Their rows are summed all at once.
type siblings struct {
	kind string
	// names are those that were selected before the split, or nil for all.
	names []string
	// areCategories is set if the kind is rolled up.
	areCategories bool
}

// listID tells lists of names apart by where they are in memory, which takes no time. No list is ever changed.
type listID struct {
	first  *string
	length int
	isNil  bool
}

func idOf(names []string) listID {
	if len(names) == 0 {
		return listID{isNil: names == nil}
	}
	return listID{first: &names[0], length: len(names)}
}

// kinds lists the kinds of name that can be selected.
var kinds = api.Rollups()

func isKind(name string) bool { return slices.Contains(kinds, name) }

// isQueriedKind reports whether a kind of name is what a counted file's query lists, and Names and All are about.
func isQueriedKind(kind string) bool { return kind == "kiosk" || kind == "type" }

func isCalendarUnit(by string) bool { return slices.Contains(calendar.Units, calendar.Unit(by)) }

// names returns the selected names of one of kinds. If they are nil, all count.
func (s selection) names(kind string) []string { return *s.fieldOf(kind) }

// withNames returns the selection with other names of one of kinds.
func (s selection) withNames(kind string, names []string) selection {
	*s.fieldOf(kind) = names
	return s
}

func (s *selection) fieldOf(kind string) *[]string {
	switch kind {
	case "kiosk":
		return &s.Kiosks
	case "flavor":
		return &s.Flavors
	case "runner":
		return &s.Runners
	case "type":
		return &s.Types
	}
	return &s.Pages
}

func (s selection) period() calendar.Period {
	since, until := s.Days()
	return calendar.Period{Since: since, Until: until}
}

// during returns the selection with another period.
func (s selection) during(p calendar.Period) selection {
	s.Period = ""
	s.Since, s.Until = p.Since, p.Until
	return s
}

// isGrouped reports whether By names a grouping.
func (s selection) isGrouped() bool { return slices.Contains(api.Groupings(), s.By) }

// setting is a part of a selection, under the name of its flag.
type setting struct {
	flag  string
	isSet bool
	clear func()
}

func (s *selection) settings() []setting {
	settings := []setting{
		{flag: "all", isSet: s.All, clear: func() { s.All = false }},
		{flag: "top", isSet: s.Top != 0, clear: func() { s.Top = 0 }},
		{flag: "ignore", isSet: len(s.Ignore) > 0, clear: func() { s.Ignore = nil }},
		{flag: "period", isSet: s.Since+s.Until+s.Period != "", clear: func() { *s = s.during(calendar.Period{}) }},
		{flag: "compare", isSet: s.Compare != "", clear: func() { s.Compare = "" }},
		{flag: "distance-unit", isSet: s.DistanceUnit != "", clear: func() { s.DistanceUnit = "" }},
	}
	if s.isGrouped() {
		settings = append(settings, setting{flag: byFlag(s.By), isSet: true, clear: func() { s.By = "" }})
	}
	for _, kind := range kinds {
		names := s.fieldOf(kind)
		settings = append(settings, setting{flag: kind, isSet: len(*names) > 0, clear: func() { *names = nil }})
		if slices.Contains(s.Rollup, kind) {
			drop := func() { s.dropRollup(kind) }
			settings = append(settings, setting{flag: rollupFlag(kind), isSet: true, clear: drop})
		}
	}
	return settings
}

// dropRollup leaves the caller's list as it is.
func (s *selection) dropRollup(kind string) {
	s.Rollup = slices.DeleteFunc(slices.Clone(s.Rollup), func(other string) bool { return other == kind })
}

// keepOnly returns the selection with just what some flags can say. It moves Names to the kind that it stands for, and
// makes each empty list nil.
func (s selection) keepOnly(flags []string) selection {
	if i := slices.IndexFunc(flags, isQueriedKind); i >= 0 {
		kind := flags[i]
		s = s.withNames(kind, slices.Concat(s.names(kind), s.Names))
	}
	s.Names = nil
	for _, setting := range s.settings() {
		if !setting.isSet || !slices.Contains(flags, setting.flag) {
			setting.clear()
		}
	}
	return s
}
