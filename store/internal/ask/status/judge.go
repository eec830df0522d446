package status

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
)

// sourceFacts is what is known of a source.
type sourceFacts struct {
	// byKey has the facts of each kiosk or runner that counts, and under "" those that belong to no name.
	byKey map[string]*nameFacts
	// lastLoad is the day of the source's last load, or "".
	lastLoad string
	// hasUnlisted is set if it has had a name that is forgotten, is excluded or has moved to another source. It is
	// then not wrong for it to list nobody.
	hasUnlisted bool
}

// nameFacts is what is known of one kiosk or runner of a source.
type nameFacts struct {
	name string
	rows int64
	// lastDate is never after today, and isDated is set if any row has a date, be it in the future.
	lastDate  string
	isDated   bool
	refused   int
	isRetired bool
}

// judge returns the standings of a source, in the order of their keys.
func judge(w api.Watch, source sourceFacts, today string) (standings []api.Standing) {
	if len(source.byKey) == 0 && w.Source != "" && !source.hasUnlisted {
		return []api.Standing{{Source: w.Source, State: api.StateEmpty}}
	}
	for _, key := range slices.Sorted(maps.Keys(source.byKey)) {
		facts := source.byKey[key]
		standings = append(standings, api.Standing{
			Source:   cmp.Or(w.Source, w.Table),
			Name:     facts.name,
			Rows:     facts.rows,
			LastDate: facts.lastDate,
			State:    stateOf(w, facts, source.lastLoad, today),
			Refused:  facts.refused,
		})
	}
	return standings
}

func stateOf(w api.Watch, facts *nameFacts, lastLoad, today string) string {
	switch {
	case facts.refused > 0:
		return api.StateFailed
	case facts.rows == 0:
		return api.StateEmpty
	case w.Expects && !facts.isRetired && isOlderThan(calendar.Add(today, -w.Days), facts, lastLoad):
		return api.StateStale
	}
	return api.StateOK
}

// isOlderThan reports whether a name's rows end before a day. If they have no dates, the last load stands in.
func isOlderThan(day string, facts *nameFacts, lastLoad string) bool {
	if facts.isDated {
		return facts.lastDate < day
	}
	return lastLoad != "" && lastLoad < day
}
