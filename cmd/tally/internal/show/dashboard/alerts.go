package dashboard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// mostAlerts is how many lines of alerts a page has at most.
const mostAlerts = 10

// Source is how a source of tally.toml stands.
type Source struct {
	Table     string
	Standings []store.Standing
}

// addAlerts adds a line for each failed or stale standing that bears on the page.
func (b *builder) addAlerts() {
	// The standings have the names that the selected kiosks count as.
	kiosks := b.selection.Kiosks
	if kiosks != nil && b.Sources != nil {
		_, report := b.readCard(builtIn("kiosks"), store.Selection{Kiosks: kiosks})
		kiosks = report.Names
	}
	log, catalogue := b.NamesReport().Tables()
	var alerts []string
	for _, source := range b.Sources {
		if b.Split != "" && source.Table != log && source.Table != catalogue {
			continue
		}
		if source.Table == "sales" && kiosks != nil {
			source.Standings = ofKiosks(source.Standings, kiosks)
		}
		for _, standing := range source.Standings {
			if alert := alertOf(standing); alert != "" {
				alerts = append(alerts, alert)
			}
		}
	}
	if shown := mostAlerts - 1; len(alerts) > mostAlerts {
		alerts = append(alerts[:shown], fmt.Sprintf("and %d more, which `tally status --stale` lists", len(alerts)-shown))
	}
	b.page.Alerts = alerts
}

// ofKiosks returns those of one source's standings that bear on some kiosks. A
// refused file of no known kiosk may be theirs, unless the source has only others.
func ofKiosks(standings []store.Standing, kiosks []string) []store.Standing {
	isTheirs := func(s store.Standing) bool {
		return slices.ContainsFunc(kiosks, func(kiosk string) bool { return strings.EqualFold(kiosk, s.Name) })
	}
	isOthers := func(s store.Standing) bool { return s.Name != "" && !isTheirs(s) }
	if slices.ContainsFunc(standings, isOthers) && !slices.ContainsFunc(standings, isTheirs) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(standings), isOthers)
}

// alertOf returns "" for a standing that is neither failed nor stale. It names no file, since a page may go to anyone.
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
