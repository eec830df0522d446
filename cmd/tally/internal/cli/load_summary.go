package cli

import (
	"fmt"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// summary is the line that says what became of a file.
func summary(table string, r store.Loaded) string {
	var parts []string
	add := func(when bool, format string, args ...any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	catalogue := table == "flavors" || table == "pages"
	for _, id := range r.Replaced {
		add(true, "undid load %d", id)
	}
	add(r.Completed, "completed a line that was cut off")
	switch {
	case r.ID != 0 && catalogue:
		add(true, "took %s as load %d", render.Plural(r.Added, "row"), r.ID)
	case r.TakenBack > 0:
		add(true, "added %s and took back %s as load %d", render.Plural(r.Added, "row"), render.Plural(r.TakenBack, "row"), r.ID)
	case r.ID != 0 && r.Added == 0:
		add(true, "added no rows, but took its catalogue or query as load %d", r.ID)
	case r.ID != 0:
		add(true, "added %s as load %d", render.Plural(r.Added, "row"), r.ID)
	default:
		add(true, "nothing new")
	}
	add(r.Known > 0 && r.Earlier != 0, "%s already loaded (see load %d)", render.Plural(r.Known, "row"), r.Earlier)
	add(r.Known > 0 && r.Earlier == 0, "%s already loaded", render.Plural(r.Known, "row"))
	add(r.Bad > 0, "skipped %s", render.Plural(r.Bad, "bad row"))
	add(r.Filtered > 0, "--where left out %s", render.Plural(r.Filtered, "row"))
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
