package ledger

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/overlap"
)

// Flags spells the flags that, with its records, identify a file. Their order
// and case make no difference. It is stored, so its form cannot change.
func Flags(o columns.Options) string {
	flags := []string{}
	for field, value := range o.Set {
		flags = append(flags, "--set "+field+"="+cell.Key(value))
	}
	for _, c := range o.Where {
		operator := "="
		if c.Holds {
			operator = "~"
		}
		if c.Negated {
			operator = "!" + operator
		}
		flags = append(flags, "--where "+cell.Key(c.Column)+operator+cell.Key(c.Value))
	}
	if o.Sheet != "" {
		flags = append(flags, "--sheet "+cell.Key(o.Sheet))
	}
	slices.Sort(flags)
	return db.JSON(slices.Compact(flags))
}

// ScopeOf sorts what Flags returned by kind, without the flags that have no effect on a file's format.
func ScopeOf(flags, format string) (scope overlap.Scope) {
	var list []string
	if flags == "[]" || json.Unmarshal([]byte(flags), &list) != nil || format == string(input.Counted) {
		return scope
	}
	for _, flag := range list {
		name, value, _ := strings.Cut(flag, " ")
		switch {
		// A blank --set only does without a column, and the records show whether there was one.
		case name == "--set" && strings.Index(value, "=") < len(value)-1:
			scope.Set += value + "\n"
		case name == "--where":
			scope.Where += value + "\n"
		case name == "--sheet" && format == string(input.XLSX):
			scope.Sheet = value
		}
	}
	return scope
}
