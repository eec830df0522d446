package cli

import (
	"fmt"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/problem"
)

// rows returns "1 row" or "2 rows".
func rows(n int64) string { return problem.Plural(n, "row") }

// summaryOf returns the line that says what became of a file. whereName is "--where" for a load, and "where" for the
// key of an update.
func summaryOf(table string, r store.Loaded, whereName string) string {
	if r.IsForgotten {
		return fmt.Sprintf("%s: passed over, since its runner is forgotten; %s holds %s", r.File, table, rows(r.Total))
	}
	parts := append([]string{changesOf(table, r)}, omissionsOf(r, whereName)...)
	line := fmt.Sprintf("%s (%s): %s; %s holds %s", r.File, kindOf(r), strings.Join(parts, ", "), table, rows(r.Total))
	switch {
	case r.Unmatched == 1:
		return line + "; 1 visit matches no page"
	case r.Unmatched > 1 || table == "visits":
		return line + fmt.Sprintf("; %d visits match no page", r.Unmatched)
	}
	return line
}

// kindOf says what a file was read as: "csv", or "csv, Square items".
func kindOf(r store.Loaded) string {
	kind := r.Format
	if r.Sheet != "" {
		kind += fmt.Sprintf(", sheet %q", r.Sheet)
	}
	if r.Preset != "" {
		kind += ", " + r.Preset
	}
	return kind
}

// changesOf says what a load did to its table.
func changesOf(table string, r store.Loaded) string {
	if r.ID == 0 {
		return "nothing new"
	}
	var changes []string
	add := func(verb string, count int64) {
		if count > 0 {
			changes = append(changes, verb+" "+rows(count))
		}
	}
	if project.IsLog(table) {
		add("added", r.Added)
	} else {
		add("took", r.Added)
	}
	add("changed", r.Changed)
	add("took back", r.TakenBack)
	add("filled in columns of", r.Filled)
	if r.Recategorised > 0 {
		changes = append(changes, "changed the till's category of "+problem.Plural(r.Recategorised, "flavor"))
	}
	if changes == nil && r.TookList {
		return fmt.Sprintf("added no rows, but took its catalogue or query as load %d", r.ID)
	}
	if changes == nil {
		return fmt.Sprintf("added no rows, but noted which rows another export shares, as load %d", r.ID)
	}
	return fmt.Sprintf("%s as load %d", joinWithAnd(changes), r.ID)
}

// joinWithAnd returns "a", "a and b" or "a, b and c".
func joinWithAnd(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// omissionsOf says what a file has that its load did not add.
func omissionsOf(r store.Loaded, whereName string) []string {
	var omissions []string
	if r.Known > 0 {
		known := rows(r.Known) + " already loaded"
		if r.Earlier != 0 {
			known += fmt.Sprintf(" (see load %d)", r.Earlier)
		}
		omissions = append(omissions, known)
	}
	if r.Bad > 0 {
		omissions = append(omissions, "skipped "+problem.Plural(r.Bad, "bad row"))
	}
	if r.Filtered > 0 {
		omissions = append(omissions, whereName+" left out "+rows(r.Filtered))
	}
	if r.Skipped > 0 {
		omissions = append(omissions, "passed over "+problem.Plural(r.Skipped, "other request"))
	}
	if r.Voided > 0 {
		omissions = append(omissions, "passed over "+problem.Plural(r.Voided, "void row"))
	}
	if r.NoSales == 1 {
		omissions = append(omissions, "passed over 1 row that is no sale")
	} else if r.NoSales > 1 {
		omissions = append(omissions, "passed over "+rows(r.NoSales)+" that are no sales")
	}
	return omissions
}

// forecastOf says what loading a file would do.
func forecastOf(table string, r store.Loaded) string {
	return fmt.Sprintf("would add %s, change %d and take back %d; %s already loaded; %s would hold %s",
		rows(r.Added), r.Changed, r.TakenBack, rows(r.Known), table, rows(r.Total))
}

// reasonsOf returns the lines that follow a forecast, and say which steps of the rule for loading again decided it.
func reasonsOf(r store.Loaded) []string {
	var lines []string
	for _, reason := range r.Reasons {
		lines = append(lines, "  why: "+reason)
	}
	return lines
}
