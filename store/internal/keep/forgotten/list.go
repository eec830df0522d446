// Package forgotten keeps what is left of the runners whom `tally forget` has erased: a digest of each name. It takes a
// name, a path or a flag's value. It says whether the name is forgotten, and gives the others in a form that can be
// stored, with a mask in the place of each part that holds a forgotten name. It owns tally_forgotten and tally_masks.
//
// Start with List. masker.go decides what gets a mask, words.go finds a name in a text, and locator.go finds the file
// behind a masked path.
package forgotten

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// Erased stands for a text of which not even a digest is kept.
const Erased = "[forgotten]"

// maskStart is what every mask starts with.
const maskStart = "[forgotten "

// The sorts of text that are digested. One text has another digest in each.
const (
	aName    = "name"
	itsWords = "words"
	aPart    = "part"
	aSetting = "setting"
)

// digest digests one sort of text, and is never negative. Databases hold these digests, so what it covers cannot
// change.
func digest(sort, text string) int64 {
	sum := sha256.Sum256([]byte(sort + ":" + text))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}

func digestOfName(name string) int64 { return digest(aName, cell.Key(name)) }

// maskOf spells a digest in decimal, since hexadecimal could spell Ada.
func maskOf(digest int64) string { return fmt.Sprintf("%s%d]", maskStart, digest) }

// Mask returns the mask for the name of a file or folder, whether or not that holds a forgotten name.
func Mask(part string) string { return maskOf(digest(aPart, part)) }

// List is the forgotten names, and the texts that are stored masked. Its zero value has none.
type List struct {
	names, words, masks map[int64]bool
}

// Read returns the database's list. In a file of an earlier format it is empty.
func Read(t *db.Tx) (l List, err error) {
	hasList, err := t.Has("tally_forgotten")
	if err != nil || !hasList {
		return l, err
	}
	l.names, err = readSet(t, "SELECT name FROM tally_forgotten")
	if err != nil {
		return l, err
	}
	l.words, err = readSet(t, "SELECT words FROM tally_forgotten")
	if err != nil {
		return l, err
	}
	l.masks, err = readSet(t, "SELECT digest FROM tally_masks")
	return l, err
}

func readSet(t *db.Tx, query string) (map[int64]bool, error) {
	set := map[int64]bool{}
	err := t.Scan(query, nil, func(r db.Row) bool {
		set[r.Int(0)] = true
		return true
	})
	return set, err
}

// HasAny reports whether anybody is forgotten.
func (l List) HasAny() bool { return len(l.names) > 0 }

// Has reports whether a runner is forgotten. Letter case, spacing and normal form make no difference.
func (l List) Has(name string) bool { return l.HasAny() && l.names[digestOfName(name)] }

// hasWords reports whether some words, run together, are those of a forgotten name.
func (l List) hasWords(text string) bool { return l.words[digest(itsWords, text)] }

// Path returns a path as the database would have it, with the masks that are already stored. It is for looking one up:
// a Masker is for storing one.
func (l List) Path(path string) string {
	if len(l.masks) == 0 {
		return path
	}
	parts := partsOf(path)
	stored := path
	for i, part := range parts {
		if d := digest(aPart, part); l.masks[d] {
			parts[i] = maskOf(d)
			stored = strings.Join(parts, "/")
		}
	}
	return stored
}

// Setting is Path for the key of a source's name, or of a flag's value.
func (l List) Setting(key string) string {
	if d := digest(aSetting, key); l.masks[d] {
		return maskOf(d)
	}
	return key
}

// partsOf returns the names of a path's folders and file.
func partsOf(path string) []string { return strings.Split(filepath.ToSlash(path), "/") }

// Add puts the names of one person on the list. If one of them is there already, the others join that person.
func Add(t *db.Tx, names []string) error {
	person := digestOfName(names[0])
	for _, name := range names {
		err := t.Exec(`
			UPDATE tally_forgotten SET person = ?1 WHERE person = (SELECT person FROM tally_forgotten WHERE name = ?2)`,
			person, digestOfName(name))
		if err != nil {
			return err
		}
		err = t.Exec("INSERT OR IGNORE INTO tally_forgotten (name, words, person) VALUES (?, ?, ?)",
			digestOfName(name), digest(itsWords, runTogether(name)), person)
		if err != nil {
			return err
		}
	}
	return nil
}

// Remove takes a name off the list, with the other names of that person, and counts them. The masks stay, since the
// texts behind them are not known.
func Remove(t *db.Tx, name string) (int64, error) {
	return t.Change(`
		DELETE FROM tally_forgotten WHERE person = (SELECT person FROM tally_forgotten WHERE name = ?)`,
		digestOfName(name))
}
