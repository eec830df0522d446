package ledger

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// Lacks is the runners whose rows were left out of a version because they were forgotten. Each is the digest that a
// match.Row has. If one is let back in, a file that is known by its bytes still has rows to add.
type Lacks map[uint32]bool

// RunnerDigest returns the digest that a match.Row has for a runner.
func RunnerDigest(name string) uint32 {
	fields := tables.Diary.Fields
	return uint32(match.Digest(&fields[tables.IndexOf(fields, tables.Who)], name))
}

// LacksOf returns the set of some runners.
func LacksOf(names []string) Lacks {
	lacks := Lacks{}
	for _, name := range names {
		lacks[RunnerDigest(name)] = true
	}
	return lacks
}

// ParseLacks is the reverse of String.
func ParseLacks(text string) Lacks {
	var digests []uint32
	// The empty text is no JSON, and has no runners.
	_ = json.Unmarshal([]byte(text), &digests)
	lacks := Lacks{}
	for _, digest := range digests {
		lacks[digest] = true
	}
	return lacks
}

// String returns the set as a version has it: a JSON array, or "" if it is empty.
func (l Lacks) String() string {
	if len(l) == 0 {
		return ""
	}
	text, _ := json.Marshal(slices.Sorted(maps.Keys(l)))
	return string(text)
}

// With returns the runners of both sets.
func (l Lacks) With(other Lacks) Lacks {
	both := Lacks{}
	maps.Copy(both, l)
	maps.Copy(both, other)
	return both
}

// AnyLacks reports whether any version lacks a runner.
func AnyLacks(t *db.Tx) (bool, error) {
	return db.One[bool](t, "SELECT EXISTS (SELECT 1 FROM tally_versions WHERE lacks <> '')")
}

// RereadLacking has the next update read each file again from which a forgotten runner's rows were left out.
func RereadLacking(t *db.Tx) error {
	if err := t.Exec("DELETE FROM tally_files WHERE who = ?", forgotten.Erased); err != nil {
		return err
	}
	return t.Exec(`
		UPDATE tally_files SET modified = 0, digest = 0
		WHERE load_id IN (
		  SELECT load_id
		  FROM tally_versions
		  WHERE load_id > 0 AND export IN (SELECT export FROM tally_versions WHERE lacks <> '')
		)`)
}
