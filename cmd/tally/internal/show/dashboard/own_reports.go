package dashboard

import (
	"slices"

	"github.com/tally/tally/store"
)

// narrowingFlags are the selecting flags that leave rows out.
var narrowingFlags = []string{"kiosk", "flavor", "type", "runner", "page", "period", "since", "until"}

// ownReportNotes returns the notes of a user's report, without one about names if the report counts them all.
func ownReportNotes(report *store.Report) []string {
	var notes []string
	for _, note := range report.Notes {
		if note.Kind == store.NoteNames && report.Names == nil {
			continue
		}
		notes = append(notes, note.Text)
	}
	return notes
}

// ignoredFlagNotes returns a note for each given flag that narrows the rest of the page, and not a user's report.
func ignoredFlagNotes(report store.Definition, selection store.Selection, givenFlags []string) []string {
	var notes []string
	for _, flag := range narrowingFlags {
		if slices.Contains(givenFlags, flag) && report.Check(selection, flag) != nil {
			notes = append(notes, "Not narrowed by "+flag)
		}
	}
	return notes
}
