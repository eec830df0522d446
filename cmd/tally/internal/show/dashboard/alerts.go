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

// sourcesOfKiosks returns sources in which those of sales have only the standings that bear on some kiosks.
func sourcesOfKiosks(sources []SourceStatus, kiosks []string) []SourceStatus {
	narrowed := slices.Clone(sources)
	for i, source := range sources {
		if source.Table == "sales" {
			narrowed[i].Standings = standingsOfKiosks(source.Standings, kiosks)
		}
	}
	return narrowed
}

// standingsOfKiosks returns those of one source's standings that bear on some kiosks. A refused file of no known
// kiosk may be theirs, unless the source has only others.
func standingsOfKiosks(standings []store.Standing, kiosks []string) []store.Standing {
	isTheirs := func(s store.Standing) bool {
		return slices.ContainsFunc(kiosks, func(kiosk string) bool { return strings.EqualFold(kiosk, s.Name) })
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
