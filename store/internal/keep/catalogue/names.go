package catalogue

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

// This file keeps tally_names, within a write.

// Speller spells names of one kind as they were first loaded.
type Speller struct {
	Kind string
	// known holds the spelling for some keys, which saves looking them up for each batch.
	known map[string]string
}

// Respell replaces each word with the spelling that is in use for it. It returns those that are the first of their name.
func (s *Speller) Respell(t *db.Tx, words []string) (first []string, err error) {
	if s.known == nil || len(s.known) > 20_000 {
		s.known = map[string]string{}
	}
	keys := make([]string, len(words))
	var unknown []string
	for i, word := range words {
		if keys[i] = cell.Key(word); s.known[keys[i]] == "" {
			unknown = append(unknown, keys[i])
		}
	}
	if unknown != nil {
		// In the index's own order, each of its pages is read once.
		slices.Sort(unknown)
		err = t.Scan(`
			SELECT wanted.value, (SELECT name FROM tally_names WHERE kind = ? AND key = wanted.value ORDER BY by_hand, name)
			FROM json_each(?) AS wanted`, []db.Value{db.Str(s.Kind), db.Str(db.JSON(unknown))}, func(r db.Row) bool {
			s.known[r.Text(0)] = r.Text(1)
			return true
		})
	}
	for i, key := range keys {
		if s.known[key] == "" {
			s.known[key], first = words[i], append(first, words[i])
		}
		words[i] = s.known[key]
	}
	return first, err
}

// Register adds some spellings, unless they are known.
func Register(t *db.Tx, kind string, names []string, byHand bool) error {
	origin := db.Int(0)
	if byHand {
		origin = db.Int(1)
	}
	_, err := db.BulkEach(t, "INSERT OR IGNORE INTO tally_names "+db.Rows, slices.Sorted(slices.Values(names)), func(row []db.Value, name string) []db.Value {
		return append(row, db.Str(kind), db.Str(name), db.Str(cell.Key(name)), origin)
	})
	return err
}

// Unseen returns those of some flavors that neither a load nor a trigger has met, and so had the chance to list.
func Unseen(t *db.Tx, flavors []string) ([]string, error) {
	return db.All[string](t, "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT name FROM main.tally_names WHERE kind = 'flavor')", db.JSON(flavors))
}

// Tidy folds the keys that SQL has guessed for a kind of name, and forgets the spellings that no row has. The totals must be up to date.
func Tidy(t *db.Tx, kind string) error {
	log, column := totals.Naming(kind)
	unused := "DELETE FROM tally_names WHERE kind = ?1 AND name NOT IN (SELECT name FROM (" + log.Stored(column) + "))"
	statements := []string{"UPDATE tally_names SET key = tally_key(name) WHERE kind = ?1 AND by_hand AND key <> tally_key(name)"}
	if kind == flavorKind {
		unused += " AND name NOT IN (SELECT flavors.name FROM flavors)"
		statements = append(statements, `
			INSERT INTO tally_names
			SELECT ?1, name, tally_key(name), load_id IS NULL FROM flavors WHERE name NOT IN (SELECT name FROM tally_names WHERE kind = ?1)`)
	}
	return t.Script(append(statements, unused), kind)
}
