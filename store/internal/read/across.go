package read

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file is about --across. Its columns hold the amounts, and their headers the flavors, the types or the dates.

// acrossFlags returns the user's flags about columns, for a table in which the headers of --across give a field.
func acrossFlags(target *tables.Table, options Options, field string) columns.Options {
	flags := options.Columns
	flags.AcrossField = nameOf(target, tables.HowMuch)
	flags.Map = withDefault(flags.Map, flags.AcrossField, options.Across)
	// No column holds that field.
	flags.Set = withDefault(flags.Set, field, "")
	return flags
}

// settleAcross takes a table that was found as if the headers of --across were flavors or types. If they are dates
// instead, it finds the table again, since a column must then hold the flavors or types.
func settleAcross(in *input.File, target *tables.Table, table *columns.Table, o Options) (*columns.Table, error) {
	field := nameOf(target, tables.What)
	if table.HasDatesAcross() {
		field = "date"
	}
	refusal := &problem.Problem{Line: table.HeaderLine(), Flag: problem.Flag{Name: "across"}}
	switch {
	case o.Columns.Map[field] != "" || o.Columns.Set[field] != "":
		refusal.Cause = givesTwice(field)
		return nil, refusal
	case field == "date":
		return findWithDefaults(in, target, acrossFlags(target, o, field), o)
	case target == tables.Visits:
		refusal.Cause = "needs headers that are dates, for visits"
		return nil, refusal
	}
	return table, nil
}

func givesTwice(field string) string {
	return "gives each row its " + field + ", which is also mapped or set"
}

// mayNameDates reports whether a value of --across starts with a date, or with a number such as #3. If it does not, the
// headers of its columns are flavors or types.
func mayNameDates(across string) bool {
	first, _, _ := strings.Cut(across, "..")
	return strings.HasPrefix(first, "#") || notation.IsPlainDate([]byte(first))
}

func checkAcross(o Options) error {
	if o.Across == "" {
		return nil
	}
	if first, last, _ := strings.Cut(o.Across, ".."); first == "" || last == "" {
		cause := fmt.Sprintf("takes FIRST..LAST, not %q", o.Across)
		return badFlag("across", cause, "each is a header, or a number such as #3")
	}
	if o.Split != "" {
		return badFlag("across", "takes the flavors from the headers, so there is no cell to split", "")
	}
	return nil
}
