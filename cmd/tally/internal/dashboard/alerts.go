package dashboard

import (
	"cmp"
	"errors"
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

// alertsFor returns a line for each failed or stale standing that bears on the page for a selection.
func (d *pageBuilder) alertsFor(s store.Selection) (alerts []string, err error) {
	for _, source := range d.options.Sources {
		if !d.shows(source.Table) {
			continue
		}
		standings := source.Standings
		if source.Table == "sales" && len(s.Kiosks) > 0 {
			kiosks, err := d.resolveKiosks(s.Kiosks)
			if err != nil {
				return nil, err
			}
			standings = ofKiosks(standings, kiosks)
		}
		for _, standing := range standings {
			if alert := alertOf(standing); alert != "" {
				alerts = append(alerts, alert)
			}
		}
	}
	if len(alerts) > mostAlerts {
		shown := mostAlerts - 1
		alerts = append(alerts[:shown], fmt.Sprintf("and %d more, which `tally status --stale` lists", len(alerts)-shown))
	}
	return alerts, nil
}

// shows reports whether the pages would show a table if it had rows.
func (d *pageBuilder) shows(table string) bool {
	if d.options.Split == "" {
		return true
	}
	summed, catalogue := d.options.NamesReport().Tables()
	return table == summed || table == catalogue
}

// resolveKiosks returns the names that some kiosks count as, which are those of their standings.
func (d *pageBuilder) resolveKiosks(kiosks []string) ([]string, error) {
	report, err := d.reader.Report("kiosks", store.Selection{Kiosks: kiosks})
	if errors.Is(err, store.ErrNoData) {
		return kiosks, nil
	}
	if err != nil {
		return nil, err
	}
	return report.Names, nil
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

// alertOf returns "" for a standing that is neither failed nor stale.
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
