package project

import (
	"slices"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/store"
)

// logs are the tables that have dates, and so can be stale. The others are catalogues.
var logs = []string{"sales", "diary", "visits"}

// IsLog reports whether a table is a log, and not a catalogue.
func IsLog(table string) bool { return slices.Contains(logs, table) }

// LogsAsSources returns a source with no name for each log. They stand in where a project has no sources.
func LogsAsSources() []*SourceEntry {
	var sources []*SourceEntry
	for _, table := range logs {
		sources = append(sources, &SourceEntry{Table: table})
	}
	return sources
}

// Watches returns what is expected of the sources of the project in a folder. usualAge is for a log's source that
// has no expect of its own.
func Watches(sources []*SourceEntry, folder string, usualAge option.Age) []store.Watch {
	var watches []store.Watch
	for _, source := range sources {
		age := source.Expect
		if !age.IsSet && IsLog(source.Table) {
			age = usualAge
		}
		watches = append(watches, store.Watch{
			Source:  source.Name,
			Table:   source.Table,
			Folder:  folder,
			Expects: age.IsSet,
			Days:    age.Days,
			Retired: source.Retired,
		})
	}
	return watches
}
