package catalogue

import (
	"hash/maphash"

	"github.com/tally/tally/store/internal/db"
)

// Speller finds how names of one kind were first loaded. It needs a CatchUp first.
type Speller struct {
	Kind string

	// sieve, once it is there, has a bit set for each key that is stored or has been asked for.
	sieve []uint64
	seed  maphash.Seed
}

// Spellings returns, for each key, the spelling that was loaded first, or "".
func (s *Speller) Spellings(t *db.Tx, keys []string) ([]string, error) {
	spellings := make([]string, len(keys))
	if some, err := db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM names WHERE kind = ?)", s.Kind); err != nil || !some && s.sieve == nil {
		return spellings, err
	}
	var wanted []string
	var places []int
	for i, key := range keys {
		if s.sieve == nil || s.mark(key) {
			wanted, places = append(wanted, key), append(places, i)
		}
	}
	return spellings, t.Scan(`
		SELECT wanted.key, (SELECT name FROM names WHERE kind = ? AND key = wanted.value ORDER BY by_hand, name)
		FROM json_each(?) AS wanted`, []db.Value{db.Str(s.Kind), db.Str(db.JSON(wanted))}, func(r db.Row) bool {
		spellings[places[r.Int(0)]] = r.Text(1)
		return true
	})
}

// ExpectMany reads the stored keys once, after which few new ones are looked up: in a table
// of a million, each would read a page. From then on, only names that were asked for may be added.
func (s *Speller) ExpectMany(t *db.Tx) error {
	if s.sieve != nil {
		return nil
	}
	s.sieve, s.seed = make([]uint64, 1<<18), maphash.MakeSeed()
	return t.Scan("SELECT key FROM names WHERE kind = ?", []db.Value{db.Str(s.Kind)}, func(r db.Row) bool {
		s.mark(r.Text(0))
		return true
	})
}

// mark sets a key's bit, and reports whether it was set before.
func (s *Speller) mark(key string) bool {
	hash := maphash.String(s.seed, key)
	word, bit := &s.sieve[hash/64%uint64(len(s.sieve))], uint64(1)<<(hash%64)
	was := *word&bit != 0
	*word |= bit
	return was
}
