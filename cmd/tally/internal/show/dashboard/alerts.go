package dashboard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// mostAlerts is how many lines of alerts a page has at most, so that they cannot push its figures out of sight.
const mostAlerts = 10

// SourceStatus is how a source of tally.toml stands.
type SourceStatus struct {
	Table     string
	Standings []store.Standing
}

// sourcesOfReport returns the sources that fill a table which a report reads.
func sourcesOfReport(sources []SourceStatus, report store.Definition) []SourceStatus {
	log, catalogue := report.Tables()
	return slices.DeleteFunc(slices.Clone(sources), func(source SourceStatus) bool {
		return source.Table != log && source.Table != catalogue
	})
}

// sourcesOfNames returns sources in which those of a table have only the standings that bear on some kiosks or runners.
func sourcesOfNames(sources []SourceStatus, table string, names []string) []SourceStatus {
	narrowed := slices.Clone(sources)
	for i, source := range sources {
		if source.Table == table {
			narrowed[i].Standings = standingsOfNames(source.Standings, names)
		}
	}
	return narrowed
}

// standingsOfNames returns those of one source's standings that bear on some names. A refused file of no known
// name may be theirs, unless the source has only others.
func standingsOfNames(standings []store.Standing, names []string) []store.Standing {
	isTheirs := func(s store.Standing) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, s.Name) })
	}
	isAnothers := func(s store.Standing) bool { return s.Name != "" && !isTheirs(s) }
	if slices.ContainsFunc(standings, isAnothers) && !slices.ContainsFunc(standings, isTheirs) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(standings), isAnothers)
}

// alertsOf returns a line for each failed or stale standing, or nil if there is none.
func alertsOf(sources []SourceStatus) []string {
	var alerts []string
	for _, source := range sources {
		for _, standing := range source.Standings {
			if alert := alertOf(standing); alert != "" {
				alerts = append(alerts, alert)
			}
		}
	}
	if len(alerts) <= mostAlerts {
		return alerts
	}
	const shown = mostAlerts - 1
	return append(alerts[:shown], fmt.Sprintf("and %d more, which `tally status --stale` lists", len(alerts)-shown))
}

// alertOf returns "" for a standing that is neither failed nor stale. It names no file, since a page may go to
// anyone.
func alertOf(s store.Standing) string {
	who := s.Source
	if s.Name != "" {
		who += ", " + s.Name
	}
	switch {
	case s.State == store.StateStale:
		return fmt.Sprintf("%s: stale, with nothing since %s", who, cmp.Or(s.LastDate, "its last load"))
	case s.Refused == 1:
		return who + ": 1 file or folder could not be loaded"
	case s.Refused > 1:
		return fmt.Sprintf("%s: %d files or folders could not be loaded", who, s.Refused)
	}
	return ""
}
