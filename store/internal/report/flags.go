package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file says which selecting flags apply to a report.

// flags lists the flags that apply, given the relations that tally defines for the query.
func (d Definition) flags(read []relation) (flags []string) {
	for _, r := range read {
		flags = append(flags, r.flags...)
	}
	byParameter := map[string][]string{"top": {"top"}, "since": {"since", "period"}, "until": {"until", "period"}}
	for _, name := range sqltext.Parameters(d.SQL) {
		flags = append(flags, byParameter[name]...)
	}
	if d.ShowsDistances() {
		flags = append(flags, "distance-unit")
	}
	if d.Figure != "" && d.Subject != nil && slices.Contains(flags, "top") && slices.Contains(flags, "period") {
		flags = append(flags, "compare")
	}
	return flags
}

// field is a part of a Selection, under the name of its flag.
type field struct {
	flag  string
	isSet bool
	clear func()
}

func (s *Selection) fields() []field {
	return []field{
		{"kiosk", len(s.Kiosks) > 0, func() { s.Kiosks = nil }},
		{"type", len(s.Types) > 0, func() { s.Types = nil }},
		{"all", s.All, func() { s.All = false }},
		{"top", s.Top != 0, func() { s.Top = 0 }},
		{"ignore", len(s.Ignore) > 0, func() { s.Ignore = nil }},
		{"period", s.Since+s.Until+s.Period != "", func() { s.Since, s.Until, s.Period = "", "", "" }},
		{"by " + s.By, s.By != "", func() { s.By = "" }},
		{"compare", s.Compare != "", func() { s.Compare = "" }},
		{"distance-unit", s.DistanceUnit != "", func() { s.DistanceUnit = "" }},
	}
}

// Fit returns a selection without what the report has no use for.
func (d Definition) Fit(s Selection) Selection {
	flags := d.flags(relationsIn(d.SQL))
	s.spread(flags)
	for _, f := range s.fields() {
		if !slices.Contains(flags, f.flag) && (!strings.HasPrefix(f.flag, "by") || slices.Contains(Groupings(), s.By)) {
			f.clear()
		}
	}
	return s
}

// Check fails if a flag that was given does not apply, or if Prepare would fail for a reason that takes no database to find.
func (d Definition) Check(s Selection, given []string) error {
	flags := d.flags(relationsIn(d.SQL))
	for _, flag := range given {
		if flag == "by" && slices.Contains(Groupings(), s.By) {
			flag += " " + s.By
		}
		if flag != "by" && !slices.Contains(flags, flag) {
			return d.refuse(flag)
		}
	}
	if err := d.check(d.Fit(s), flags); err != nil {
		return err
	}
	// Each group has a period, if the whole has none.
	if slices.Contains(calendar.Units, calendar.Unit(s.By)) {
		s = s.during(calendar.Period{Since: s.today()})
	}
	_, err := Statement{SQL: d.SQL, Params: d.params(s)}.single()
	return err
}

func (d Definition) check(s Selection, flags []string) error {
	if err := s.Check(); err != nil {
		return err
	}
	for _, f := range s.fields() {
		if f.isSet && !slices.Contains(flags, f.flag) {
			return d.refuse(f.flag)
		}
	}
	return nil
}

// refuse returns the error for a flag that does not apply to the report.
func (d Definition) refuse(flag string) error {
	hints := map[string]string{
		"top":           "it is for a ranking, whose query ends in LIMIT :top",
		"compare":       "it is for a ranking: one with LIMIT :top, whose file names its subject and figure",
		"distance-unit": "it is for a report that shows distances, with as_distance(metres)",
	}
	for _, r := range slices.Backward(relations) {
		for _, narrowing := range r.flags {
			hints[narrowing] = "it is for a report that reads " + r.name
		}
	}
	for _, unit := range calendar.Units {
		hints["by "+string(unit)] = "it is for a query that reads selected_sales, selected_diary, selected_visits or selected_bigrams"
	}
	for _, dated := range periodFlags {
		hints[dated] = "it is for a query that reads a selected_ relation, or has a condition such as: date BETWEEN :since AND :until"
	}
	return problem.BadOption("--"+flag+" does not apply to "+cmp.Or(d.Name, "this SQL"), hints[flag])
}
