package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// This file says which selecting flags apply to a report.

var periodFlags = []string{"since", "until", "period"}

// flags lists the flags that narrow a relation, with "by" and its value for each grouping.
func (r relation) flags() []string {
	flags := slices.Clone(r.kinds)
	if r.isBigrams() {
		flags = append(flags, "ignore")
	}
	if r.log == nil {
		return flags
	}
	if slices.ContainsFunc(r.kinds, isMain) {
		flags = append(flags, "all")
	}
	for _, by := range Groupings() {
		if !slices.Contains(kinds, by) || slices.Contains(r.kinds, by) {
			flags = append(flags, "by "+by)
		}
	}
	return append(flags, periodFlags...)
}

// flags lists the flags that apply, given the relations that tally defines for the query.
func (d Definition) flags(read []relation) (flags []string) {
	for _, r := range read {
		flags = append(flags, r.flags()...)
		// A list of names is no log to look for groups in, but it narrows the groups of one.
		if len(logsOf(read)) > 0 && r.log == nil && slices.Contains(logsOf(read)[0].Kinds, r.kinds[0]) {
			flags = append(flags, "by "+r.kinds[0])
		}
	}
	byParameter := map[string][]string{"top": {"top"}, "since": {"since", "period"}, "until": {"until", "period"}}
	for _, name := range sqltext.Parameters(d.SQL) {
		flags = append(flags, byParameter[name]...)
	}
	if sqltext.Calls(d.SQL, asDistance) || sqltext.Calls(d.SQL, asPace) {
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
	fields := []field{
		{"all", s.All, func() { s.All = false }},
		{"top", s.Top != 0, func() { s.Top = 0 }},
		{"ignore", len(s.Ignore) > 0, func() { s.Ignore = nil }},
		{"period", s.Since+s.Until+s.Period != "", func() { s.Since, s.Until, s.Period = "", "", "" }},
		{"compare", s.Compare != "", func() { s.Compare = "" }},
		{"distance-unit", s.DistanceUnit != "", func() { s.DistanceUnit = "" }},
	}
	if slices.Contains(Groupings(), s.By) {
		fields = append(fields, field{"by " + s.By, true, func() { s.By = "" }})
	}
	for _, kind := range kinds {
		fields = append(fields, field{kind, len(*s.names(kind)) > 0, func() { *s.names(kind) = nil }})
	}
	return fields
}

// fit returns a selection without what some flags lack, and with Names in the field that it stands for.
func (s Selection) fit(flags []string) Selection {
	if i := slices.IndexFunc(flags, isMain); i >= 0 {
		*s.names(flags[i]) = slices.Concat(*s.names(flags[i]), s.Names)
	}
	s.Names = nil
	for _, f := range s.fields() {
		if !f.isSet || !slices.Contains(flags, f.flag) {
			f.clear()
		}
	}
	return s
}

// Check fails if one of some selecting flags, named without dashes, does not apply
// to the report, or if Prepare would fail for a reason that takes no database to find.
func (d Definition) Check(s Selection, given ...string) error {
	flags := d.flags(relationsIn(d.SQL))
	for _, flag := range given {
		if flag == "by" && slices.Contains(Groupings(), s.By) {
			flag += " " + s.By
		}
		if flag != "by" && !slices.Contains(flags, flag) {
			return d.refuse(flag)
		}
	}
	if err := s.fit(flags).Check(); err != nil {
		return err
	}
	// Each group has a period, if the whole has none.
	if isUnit(s.By) {
		s = s.during(calendar.Period{Since: s.today()})
	}
	_, err := Statement{SQL: d.SQL, Params: d.params(s)}.single()
	return err
}

// refuse returns the error for a flag that does not apply to the report.
func (d Definition) refuse(flag string) error {
	hint := map[string]string{
		"top":           "it is for a ranking, whose query ends in LIMIT :top",
		"compare":       "it is for a ranking: one with LIMIT :top, whose file names its subject and figure",
		"distance-unit": "it is for a report that shows distances, with as_distance(metres)",
	}[flag]
	if i := slices.IndexFunc(relations, func(r relation) bool { return slices.Contains(r.flags(), flag) }); i >= 0 {
		hint = "it is for a report that reads a relation such as " + relations[i].name
	}
	if slices.Contains(periodFlags, flag) {
		hint += ", or has a condition such as: date BETWEEN :since AND :until"
	}
	name, value, _ := strings.Cut(flag, " ")
	return problem.Fail(problem.ErrBadOption, problem.Problem{
		Flag: problem.Flag{Name: name, Value: value}, Cause: "does not apply to " + cmp.Or(d.Name, "this SQL"), Hint: hint,
	})
}
