package names

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/language"
)

// Watches and services have different types for one sport, such as Run and Running. This file makes them one name.

// pairedKind is the kind under which tally_names remembers the types that PairSports has dealt with.
const pairedKind = "sport"

// PairSports makes each later type of a sport an alias of the first. It does so only for the types of the workouts
// that meet a condition. No type gets an alias twice, so one that the user has removed stays away.
func PairSports(t *db.Tx, workouts string) error {
	unpaired, err := db.All[string](t, `
		SELECT min(name)
		FROM tally_names
		WHERE kind = ? AND key NOT IN (SELECT key FROM tally_names WHERE kind = ?)
		GROUP BY key`, Type, pairedKind)
	if err != nil {
		return err
	}
	bySport := map[string][]string{}
	for _, name := range unpaired {
		if sport := language.Sport(name); sport != "" {
			bySport[sport] = append(bySport[sport], name)
		}
	}
	for _, sport := range slices.Sorted(maps.Keys(bySport)) {
		if err := pairTypes(t, bySport[sport], workouts); err != nil {
			return err
		}
	}
	return nil
}

// typeInDiary is a type that some workouts have.
type typeInDiary struct {
	Name string
	// IsNew is set if one of them meets the condition of PairSports.
	IsNew bool `db:"is_new"`
}

// pairTypes makes the types of one sport aliases of the one that came first.
func pairTypes(t *db.Tx, types []string, workouts string) error {
	if len(types) <= 1 {
		return nil
	}
	inDiary, err := db.All[typeInDiary](t, `
		SELECT type AS name, max(`+workouts+`) AS is_new
		FROM diary
		WHERE type IN (SELECT value FROM json_each(?))
		GROUP BY type
		ORDER BY min(id)`, db.JSON(types))
	if err != nil || len(inDiary) <= 1 {
		return err
	}
	var later []string
	for _, other := range inDiary[1:] {
		if other.IsNew {
			later = append(later, other.Name)
		}
	}
	if err := Register(t, pairedKind, later, false); err != nil {
		return err
	}
	return aliasTypes(t, later, inDiary[0].Name)
}

// aliasTypes makes some types aliases of a target. It spares those that a rule already matches or leads to.
func aliasTypes(t *db.Tx, types []string, target string) error {
	rules, err := Rules(t)
	if err != nil {
		return err
	}
	book, err := newRulebook(rules)
	if err != nil {
		return err
	}
	targets := book[Type].finals
	for _, name := range types {
		key := cell.Key(name)
		if book[Type].deciding(key) == nil && targets[key] == "" {
			rules = append(rules, api.Rule{Kind: Type, Name: name, CountsAs: target})
		}
	}
	return saveRules(t, rules)
}

// mostUsedForSport returns the most used type of the sport that a name stands for, or the name if there is none.
func mostUsedForSport(types []Spelling, name string) string {
	sport := language.Sport(name)
	if sport == "" {
		return name
	}
	best := Spelling{Text: name}
	for _, spelling := range types {
		if spelling.Rows > best.Rows && language.Sport(spelling.Text) == sport {
			best = spelling
		}
	}
	return best.Text
}
