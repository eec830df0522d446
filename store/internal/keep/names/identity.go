package names

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/language"
)

// Identities gives a key to each spelling of a kind that rows have, and to each in more. Two have the same key if
// aliases make them one name, or if they are types of one sport.
func Identities(t *db.Tx, kind string, more []string) (map[string]string, error) {
	spellings, err := db.All[string](t, "SELECT name FROM tally_names WHERE kind = ?", kind)
	if err != nil {
		return nil, err
	}
	book, err := readRulebook(t)
	if err != nil {
		return nil, err
	}
	keys := map[string]string{}
	for _, spelling := range slices.Concat(spellings, more) {
		name := spelling
		if r := book[kind].deciding(cell.Key(name)); r != nil && r.final != "" {
			name = r.final
		}
		if kind == Type {
			name = cmp.Or(language.Sport(name), name)
		}
		keys[spelling] = cell.Key(name)
	}
	return keys, nil
}

// Aliased returns the names and patterns of a kind that count as another name.
func Aliased(t *db.Tx, kind string) (aliased []string, err error) {
	rules, err := Rules(t)
	for _, r := range rules {
		if r.Kind == kind && !newRule(r).isExclusion() {
			aliased = append(aliased, r.Name)
		}
	}
	return aliased, err
}
