package names

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

// Speller spells names of one kind as they were first loaded. It is for use within a write.
type Speller struct {
	Kind string
	// known holds the spelling for some keys, which saves looking them up for each batch.
	known map[string]string
}

// mostRemembered is how many spellings a Speller carries from one batch to the next, so that its memory is bounded.
const mostRemembered = 20_000

// Respell replaces each word with the spelling that is in use for it. It returns those that are the first of their
// name, which the caller must Register before the next call.
func (s *Speller) Respell(t *db.Tx, words []string) (first []string, err error) {
	if s.known == nil || len(s.known) > mostRemembered {
		s.known = map[string]string{}
	}
	keys := make([]string, len(words))
	var unknown []string
	for i, word := range words {
		keys[i] = cell.Key(word)
		if s.known[keys[i]] == "" {
			unknown = append(unknown, keys[i])
		}
	}
	if err := s.lookUp(t, unknown); err != nil {
		return nil, err
	}
	for i, key := range keys {
		if s.known[key] == "" {
			s.known[key] = words[i]
			first = append(first, words[i])
		}
		words[i] = s.known[key]
	}
	return first, nil
}

// lookUp reads the spellings that are in use for some keys. A key that has none gets "".
func (s *Speller) lookUp(t *db.Tx, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	// In the index's own order, each of its pages is read once.
	slices.Sort(keys)
	const query = `
		SELECT wanted.value, (SELECT name FROM tally_names WHERE kind = ? AND key = wanted.value ORDER BY by_hand, name)
		FROM json_each(?) AS wanted`
	return t.Scan(query, []db.Value{db.Str(s.Kind), db.Str(db.JSON(keys))}, func(r db.Row) bool {
		s.known[r.Text(0)] = r.Text(1)
		return true
	})
}

// Register adds some spellings, unless they are known. byHand says that an edit brought them, and not a load.
func Register(t *db.Tx, kind string, spellings []string, byHand bool) error {
	const insert = "INSERT OR IGNORE INTO tally_names (kind, name, key, by_hand) " + db.ValuesList
	sorted := slices.Sorted(slices.Values(spellings))
	_, err := db.BulkEach(t, insert, sorted, func(cells []db.Value, name string) []db.Value {
		return append(cells, db.Str(kind), db.Str(name), db.Str(cell.Key(name)), db.Bool(byHand))
	})
	return err
}

// FlavorSpellings is a query for each spelling of a flavor, with the columns name, key and by_hand.
const FlavorSpellings = "SELECT name, key, by_hand FROM tally_names WHERE kind = 'flavor'"

// RegisterListed adds the flavors that a query gives as name and key, unless they have a spelling already.
func RegisterListed(t *db.Tx, listed string) error {
	return t.Exec(`
		INSERT INTO tally_names (kind, name, key, by_hand)
		SELECT 'flavor', listed.name, listed.key, false
		FROM (` + listed + `) AS listed
		WHERE NOT EXISTS (SELECT 1 FROM tally_names WHERE kind = 'flavor' AND key = listed.key)`)
}

// UnseenFlavors returns those of some flavors that neither a load nor a trigger has met. Nothing has had the chance to
// list them, and so no user can have taken them off the list.
func UnseenFlavors(t *db.Tx, flavors []string) ([]string, error) {
	return db.All[string](t, `
		SELECT value
		FROM json_each(?)
		WHERE value NOT IN (SELECT name FROM main.tally_names WHERE kind = 'flavor')`, db.JSON(flavors))
}

// Tidy brings the spellings of a kind in line with the rows, after edits or removals. It corrects the keys that
// triggers could fold only in ASCII, and forgets the spellings that no row has. The totals must be up to date.
func Tidy(t *db.Tx, kind string) error {
	err := t.Exec(`
		UPDATE tally_names
		SET key = tally_key(name)
		WHERE kind = ? AND by_hand AND key <> tally_key(name)`, kind)
	if err != nil {
		return err
	}
	log, column := totals.FindKind(kind)
	forgetUnused := `
		DELETE FROM tally_names
		WHERE kind = ? AND name NOT IN (SELECT name FROM (` + log.Stored(column) + `))`
	if kind != Flavor {
		return t.Exec(forgetUnused, kind)
	}
	// A flavor that is listed is in use too.
	err = t.Exec(`
		INSERT INTO tally_names (kind, name, key, by_hand)
		SELECT 'flavor', name, tally_key(name), load_id IS NULL
		FROM flavors
		WHERE name NOT IN (SELECT name FROM tally_names WHERE kind = 'flavor')`)
	if err != nil {
		return err
	}
	return t.Exec(forgetUnused+" AND name NOT IN (SELECT flavors.name FROM flavors)", kind)
}
