package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// This file says which selecting flags apply to a report. A flag is named without its dashes. --by and --rollup count
// as a flag for each of their values, such as "by week".

func byFlag(grouping string) string { return "by " + grouping }

func rollupFlag(kind string) string { return "rollup " + kind }

// flagsWithValues returns a given flag as this file names it. A value that the flag never takes is left out, since
// Selection.Check refuses that with a list of those that it does.
func flagsWithValues(flag string, s selection) (flags []string) {
	switch flag {
	case "by":
		if s.isGrouped() {
			flags = append(flags, byFlag(s.By))
		}
	case "rollup":
		for _, kind := range s.Rollup {
			if isKind(kind) {
				flags = append(flags, rollupFlag(kind))
			}
		}
	default:
		flags = append(flags, flag)
	}
	return flags
}

var periodFlags = []string{"since", "until", "period"}

// flagsOfParameter holds the flags that give each parameter its value.
var flagsOfParameter = map[string][]string{
	"top":   {"top"},
	"since": {"since", "period"},
	"until": {"until", "period"},
}

// flagsOf lists the flags that apply to a report, given the relations that tally defines for its query.
func flagsOf(d Definition, read []relation) (flags []string) {
	logs := logsOf(read)
	for _, r := range read {
		flags = append(flags, flagsOfRelation(r)...)
		// A list of names has no rows to find groups in, but it narrows the groups of a log that has its kind of name.
		if r.shape == listOfNames && len(logs) > 0 && slices.Contains(logs[0].Kinds, r.kinds[0]) {
			flags = append(flags, byFlag(r.kinds[0]))
		}
	}
	for _, name := range sqltext.Parameters(d.SQL) {
		flags = append(flags, flagsOfParameter[name]...)
	}
	if d.showsDistances() || d.showsPace() {
		flags = append(flags, "distance-unit")
	}
	isRanking := d.Figure != "" && d.Subject != nil && slices.Contains(flags, "top")
	if isRanking && slices.Contains(flags, "period") {
		flags = append(flags, "compare")
	}
	return flags
}

// flagsOfRelation lists the flags that narrow a relation.
func flagsOfRelation(r relation) []string {
	flags := slices.Clone(r.kinds)
	for _, kind := range r.kindsOfRows() {
		flags = append(flags, rollupFlag(kind))
	}
	if r.shape == listOfNames {
		return flags
	}
	if r.shape == wordPairs {
		flags = append(flags, "ignore")
	}
	if slices.ContainsFunc(r.kinds, isQueriedKind) {
		flags = append(flags, "all")
	}
	for _, grouping := range api.Groupings() {
		if !isKind(grouping) || slices.Contains(r.kinds, grouping) {
			flags = append(flags, byFlag(grouping))
		}
	}
	return append(flags, periodFlags...)
}

// doesNotApply returns the error for a flag that does not apply to a report.
func doesNotApply(flag string, d Definition) error {
	name, value, _ := strings.Cut(flag, " ")
	return problem.Fail(problem.ErrBadOption, problem.Problem{
		Flag:  problem.Flag{Name: name, Value: value},
		Cause: "does not apply to " + cmp.Or(d.Name, "this SQL"),
		Hint:  purposeOf(flag),
	})
}

// purposeOf says which reports a flag applies to.
func purposeOf(flag string) string {
	switch flag {
	case "top":
		return "it is for a ranking, whose query ends in LIMIT :top"
	case "compare":
		return "it is for a ranking: one with LIMIT :top, whose file names its subject and figure"
	case "pivot":
		return "it is for a ranking whose header names its subject and figure"
	case "distance-unit":
		return "it is for a report that shows distances, with as_distance(metres)"
	}
	for _, r := range relations {
		if !slices.Contains(flagsOfRelation(r), flag) {
			continue
		}
		purpose := "it is for a report that reads a relation such as " + r.name
		if slices.Contains(periodFlags, flag) {
			purpose += ", or has a condition such as: date BETWEEN :since AND :until"
		}
		return purpose
	}
	return ""
}
