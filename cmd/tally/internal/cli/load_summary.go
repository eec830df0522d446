package cli

import (
	"fmt"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// summary returns the line that says what became of a file. filter is the name of the flag or key that leaves rows out.
func summary(table string, r store.Loaded, filter string) string {
	var parts []string
	add := func(when bool, format string, args ...any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	parts = append(parts, outcome(table, r))
	add(r.Known > 0 && r.Earlier != 0, "%s already loaded (see load %d)", show.Plural(r.Known, "row"), r.Earlier)
	add(r.Known > 0 && r.Earlier == 0, "%s already loaded", show.Plural(r.Known, "row"))
	add(r.Bad > 0, "skipped %s", show.Plural(r.Bad, "bad row"))
	add(r.Filtered > 0, "%s left out %s", filter, show.Plural(r.Filtered, "row"))
	add(r.Skipped > 0, "passed over %s", show.Plural(r.Skipped, "other request"))
	add(r.Voided > 0, "passed over %s", show.Plural(r.Voided, "void row"))
	line := fmt.Sprintf("%s (%s): %s; %s holds %s", r.File, r.Format, strings.Join(parts, ", "), table, show.Plural(r.Total, "row"))
	if r.Unmatched == 1 {
		line += "; 1 visit matches no page"
	} else if table == "visits" || r.Unmatched > 0 {
		line += fmt.Sprintf("; %d visits match no page", r.Unmatched)
	}
	return line
}

// outcome says what a load did to its table.
func outcome(table string, r store.Loaded) string {
	var deeds []string
	did := func(verb string, rows int64) {
		if rows > 0 {
			deeds = append(deeds, verb+" "+show.Plural(rows, "row"))
		}
	}
	if isLog(table) {
		did("added", r.Added)
	} else {
		did("took", r.Added)
	}
	did("changed", r.Changed)
	did("took back", r.TakenBack)
	did("filled in columns of", r.Filled)
	switch last := len(deeds) - 1; {
	case r.ID == 0:
		return "nothing new"
	case last < 0:
		deeds = []string{"added no rows, but took its catalogue or query"}
	case last > 0:
		deeds = []string{strings.Join(deeds[:last], ", "), deeds[last]}
	}
	return fmt.Sprintf("%s as load %d", strings.Join(deeds, " and "), r.ID)
}

// forecast says what loading a file would do.
func forecast(table string, r store.Loaded) string {
	return fmt.Sprintf("would add %s, change %d and take back %d; %s already loaded; %s would hold %s",
		show.Plural(r.Added, "row"), r.Changed, r.TakenBack, show.Plural(r.Known, "row"), table, show.Plural(r.Total, "row"))
}
