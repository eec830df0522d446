package catalogue

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/language"
)

// This file makes one type of the spellings that watches and services have for a sport.

// sameSport returns the most used spelling of the sport that a name stands for, or the name if there is none.
func (s *Spellings) sameSport(name string) string {
	sport, most := language.Sport(name), int64(0)
	for _, spelling := range s.All {
		if sport != "" && spelling.Rows > most && language.Sport(spelling.Text) == sport {
			name, most = spelling.Text, spelling.Rows
		}
	}
	return name
}

// PairSports makes each second spelling of a sport an alias of the first. It looks only at the workouts that
// meet a condition. No spelling gets an alias twice, so one that the user has removed stays away.
func PairSports(t *db.Tx, workouts string) error {
	types, err := db.All[string](t, `
		SELECT min(name) FROM tally_names
		WHERE kind = 'type' AND key NOT IN (SELECT key FROM tally_names WHERE kind = 'sport')
		GROUP BY key`)
	if err != nil {
		return err
	}
	bySport := map[string][]string{}
	for _, name := range types {
		bySport[language.Sport(name)] = append(bySport[language.Sport(name)], name)
	}
	for _, sport := range slices.Sorted(maps.Keys(bySport)) {
		if sport == "" || len(bySport[sport]) < 2 {
			continue
		}
		if err := pair(t, bySport[sport], workouts); err != nil {
			return err
		}
	}
	return nil
}

// pair gives the spellings of one sport an alias to the one that came first, unless a rule has settled them.
func pair(t *db.Tx, spellings []string, workouts string) error {
	uses, err := db.All[struct {
		Name    string
		Brought bool
	}](t, `
		SELECT type AS name, max(`+workouts+`) AS brought
		FROM diary
		WHERE type IN (SELECT value FROM json_each(?))
		GROUP BY type
		ORDER BY min(id)`, db.JSON(spellings))
	if err != nil || len(uses) < 2 {
		return err
	}
	rules, err := Rules(t)
	if err != nil {
		return err
	}
	book, err := newRulebook(rules)
	if err != nil {
		return err
	}
	var paired []string
	for _, use := range uses[1:] {
		if !use.Brought {
			continue
		}
		paired = append(paired, use.Name)
		if key := cell.Key(use.Name); book.deciding(typeKind, key) == nil && book.targets(typeKind)[key] == "" {
			rules = append(rules, Rule{typeKind, use.Name, uses[0].Name})
		}
	}
	if err := Register(t, "sport", paired, false); err != nil {
		return err
	}
	return saveRules(t, rules)
}
