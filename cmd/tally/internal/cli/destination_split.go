package cli

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// part is what one file of an output shows.
type part struct {
	selection store.Selection
	// texts holds what stands in the file's path for each word in braces.
	texts map[string]string
	// name is the name or category that the file is for, or "".
	name string
	// isEmptied is set if its period has no rows. Only a file that an update wrote before is then written.
	isEmptied bool
}

// checkSplit fails if a word in braces does not narrow one of some reports, whose parameters the selection fills.
// Each file would show everything.
func checkSplit(split option.Split, selection store.Selection, reports []store.Definition) error {
	for _, word := range split.Words() {
		flag := word
		if slices.Contains(split.Units, word) {
			flag = "period"
		}
		for _, report := range reports {
			if !narrows(flag, report, selection) {
				cause := "with {" + word + "} does not apply to " + cmp.Or(report.Name, "this SQL")
				return option.Bad("output", cause, "", option.Remedy(flag, "", "must narrow the report"))
			}
		}
	}
	return nil
}

// narrows reports whether a selecting flag applies to a report.
func narrows(flag string, report store.Definition, selection store.Selection) bool {
	// Check would also fail for a parameter with no value. Any date will do for :since and :until.
	parameters := store.Selection{Params: selection.Params, Top: selection.Top, Since: "2000-01-01"}
	// Nor does a grid need one for :top.
	parameters.Top = cmp.Or(parameters.Top, -1)
	return report.Check(parameters, flag) == nil
}

// partsOf returns a part for each period and name that a split asks for. A name with no rows in a period gets its
// file too, or the one from an earlier run would stay and look current. So does a period with no rows, if it is
// that of an earlier file.
func partsOf(
	r *store.Reader, report store.Definition, whole store.Selection, split option.Split, earlier []pattern.Match,
) ([]part, error) {
	periods, err := partsByPeriod(r, report, whole, split.Units, earlier)
	if err != nil {
		return nil, err
	}
	named := []part{{selection: withPeriodOf(whole, store.Selection{}), texts: map[string]string{}}}
	for _, kind := range split.Kinds {
		named, err = partsByName(r, report, named, kind)
		if err != nil {
			return nil, err
		}
	}
	var parts []part
	for _, period := range periods {
		for _, name := range named {
			texts := maps.Clone(name.texts)
			maps.Copy(texts, period.texts)
			selection := withPeriodOf(name.selection, period.selection)
			p := part{selection: selection, texts: texts, name: name.name, isEmptied: period.isEmptied}
			parts = append(parts, p)
		}
	}
	return parts, nil
}

// partsByPeriod returns a part for each period of the first unit that has selected rows, and then for each other
// selected one that an earlier file is for. With no unit, it returns the whole.
func partsByPeriod(
	r *store.Reader, report store.Definition, whole store.Selection, units []string, earlier []pattern.Match,
) ([]part, error) {
	if units == nil {
		return []part{{selection: whole}}, nil
	}
	unit := units[0]
	groups, err := r.Groups(report, whole, unit)
	if err != nil {
		return nil, err
	}
	if whole.Now, err = r.Local(whole.Now); err != nil {
		return nil, err
	}
	var parts []part
	hasPart := map[string]bool{}
	add := func(date string, isEmptied bool) {
		p, isSelected := partAround(date, whole, units)
		if isSelected && !hasPart[p.texts[unit]] {
			hasPart[p.texts[unit]] = true
			p.isEmptied = isEmptied
			parts = append(parts, p)
		}
	}
	for _, group := range groups {
		add(group.Selection.Since, false)
	}
	for _, file := range earlier {
		if date := firstDayOf(file.Values[unit]); date != "" {
			add(date, true)
		}
	}
	return parts, nil
}

// partAround returns the part for the period of the first unit that holds a date, and whether any day of that is
// selected. The longer units only name the file, so a week that spans two years is under the year of its Monday.
func partAround(date string, whole store.Selection, units []string) (p part, isSelected bool) {
	period, _ := store.PeriodAround(units[0], date)
	since, until := whole.Days()
	selected := store.Selection{
		Since:   max(since, period.Since),
		Until:   min(cmp.Or(until, period.Until), period.Until),
		Compare: whole.Compare,
	}
	isSelected = selected.Since <= selected.Until
	// As such a period moved on, it would leave a month's file with only the last days of that month.
	if movesWithToday(whole.Period) {
		selected.Since = period.Since
		selected.Until = period.Until
	}
	p = part{selection: withPeriodOf(whole, selected), texts: map[string]string{}}
	for _, unit := range units {
		_, p.texts[unit] = store.PeriodAround(unit, period.Since)
	}
	return p, isSelected
}

// firstDayOf returns the day on which a period starts, given its text in a path. It is "" if the text is no period.
func firstDayOf(label string) string {
	for _, s := range []store.Selection{{Since: label}, {Period: label}} {
		if s.Check() == nil {
			since, _ := s.Days()
			return since
		}
	}
	return ""
}

// movesWithToday reports whether the name of a period means other days as time passes.
func movesWithToday(period string) bool {
	return slices.Contains(store.Periods(), period) || strings.HasPrefix(period, "last-")
}

// partsByName splits each of some parts into one for each selected name of a kind that has rows in it.
func partsByName(r *store.Reader, report store.Definition, wholes []part, kind string) ([]part, error) {
	var parts []part
	for _, whole := range wholes {
		groups, err := r.Groups(report, whole.selection, kind)
		if err != nil {
			return nil, err
		}
		var names []string
		for _, group := range groups {
			names = append(names, group.Label)
		}
		for i, name := range paths.SafeNames(names) {
			texts := maps.Clone(whole.texts)
			texts[kind] = name
			parts = append(parts, part{selection: groups[i].Selection, texts: texts, name: names[i]})
		}
	}
	return parts, nil
}

// withPeriodOf returns a selection with the dates and the comparison of another.
func withPeriodOf(selection, other store.Selection) store.Selection {
	selection.Since = other.Since
	selection.Until = other.Until
	selection.Period = other.Period
	selection.Compare = other.Compare
	return selection
}
