package cli

import (
	"fmt"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/render"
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
	for _, id := range r.Replaced {
		parts = append(parts, fmt.Sprintf("undid load %d", id))
	}
	add(r.Completed, "completed a line that was cut off")
	parts = append(parts, outcome(table, r))
	add(r.Known > 0 && r.Earlier != 0, "%s already loaded (see load %d)", render.Plural(r.Known, "row"), r.Earlier)
	add(r.Known > 0 && r.Earlier == 0, "%s already loaded", render.Plural(r.Known, "row"))
	add(r.Bad > 0, "skipped %s", render.Plural(r.Bad, "bad row"))
	add(r.Filtered > 0, "%s left out %s", filter, render.Plural(r.Filtered, "row"))
	add(r.Skipped > 0, "passed over %s", render.Plural(r.Skipped, "other request"))
	add(r.Voided > 0, "passed over %s", render.Plural(r.Voided, "void row"))
	line := fmt.Sprintf("%s (%s): %s; %s holds %s", r.File, r.Format, strings.Join(parts, ", "), table, render.Plural(r.Total, "row"))
	if r.Unmatched == 1 {
		line += "; 1 visit matches no page"
	} else if table == "visits" || r.Unmatched > 0 {
		line += fmt.Sprintf("; %d visits match no page", r.Unmatched)
	}
	if r.ID != 0 {
		line = strings.Join(append([]string{line}, r.Advice...), "; ")
	}
	return line
}

// outcome says what a load did to its table.
func outcome(table string, r store.Loaded) string {
	added := render.Plural(r.Added, "row")
	switch {
	case r.ID != 0 && !isLog(table):
		return fmt.Sprintf("took %s as load %d", added, r.ID)
	case r.TakenBack > 0:
		return fmt.Sprintf("added %s and took back %s as load %d", added, render.Plural(r.TakenBack, "row"), r.ID)
	case r.ID == 0:
		return "nothing new"
	case r.Added == 0:
		return fmt.Sprintf("added no rows, but took its catalogue or query as load %d", r.ID)
	}
	return fmt.Sprintf("added %s as load %d", added, r.ID)
}

// forecast says what loading a file would do.
func forecast(table string, r store.Loaded) string {
	line := fmt.Sprintf("would add %s and take back %s; %s already loaded",
		render.Plural(r.Added, "row"), render.Plural(r.TakenBack, "row"), render.Plural(r.Known, "row"))
	for _, id := range r.Replaced {
		line += fmt.Sprintf("; would undo load %d", id)
	}
	return line + fmt.Sprintf("; %s would hold %s", table, render.Plural(r.Total, "row"))
}
