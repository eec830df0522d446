package forgotten

import (
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/language"
)

// Masker makes texts fit to be stored, within a write. It masks those that hold a forgotten name, unless the words are
// there for another reason: they name a month or a sport, or are part of a name that is in use.
type Masker struct {
	// List has each mask as soon as it is made.
	List List

	tx *db.Tx
	// inUse holds the names that are not forgotten, each run together.
	inUse map[string]bool
}

// NewMasker reads the list. Call Spare with the names that are in use before masking anything.
func NewMasker(t *db.Tx) (*Masker, error) {
	list, err := Read(t)
	return &Masker{List: list, tx: t, inUse: map[string]bool{}}, err
}

// Spare notes that some names are in use, but for those that are forgotten.
func (m *Masker) Spare(names ...string) {
	for _, name := range names {
		if m.List.HasAny() && !m.List.Has(name) {
			m.inUse[runTogether(name)] = true
		}
	}
}

// Path returns a path with a mask in place of each folder or file whose name reveals a forgotten one.
func (m *Masker) Path(path string) (string, error) {
	if m.isIdle() {
		return path, nil
	}
	for _, part := range partsOf(path) {
		if d := digest(aPart, part); m.List.masks[d] || m.Reveals(part) {
			if err := m.add(d); err != nil {
				return "", err
			}
		}
	}
	return m.List.Path(path), nil
}

// Setting returns the key of a source's name or of a flag's value, or a mask for all of it.
func (m *Masker) Setting(key string) (string, error) {
	if m.isIdle() {
		return key, nil
	}
	if d := digest(aSetting, key); m.List.masks[d] || m.keyReveals(key) {
		return maskOf(d), m.add(d)
	}
	return key, nil
}

// leastWithinWord is how many letters a name needs to be found within a word of a key. Shorter ones are in too many.
const leastWithinWord = 4

// keyReveals is Reveals for a key. A key has lost the capitals that parted the words of ZeldaWatch, so a name is looked
// for within its words too. A key that is just a forgotten name always reveals it.
func (m *Masker) keyReveals(key string) bool {
	if m.List.Has(key) || m.Reveals(key) {
		return true
	}
	letters := []rune(runTogether(key))
	if !m.List.HasAny() || IsMask(key) || m.inUse[string(letters)] {
		return false
	}
	for first := range letters {
		for end := first + leastWithinWord; end <= len(letters); end++ {
			if m.List.hasWords(string(letters[first:end])) {
				return true
			}
		}
	}
	return false
}

func (m *Masker) isIdle() bool { return !m.List.HasAny() && len(m.List.masks) == 0 }

// add stores a mask even if the List has it, since the change that first did so may have been rolled back.
func (m *Masker) add(digest int64) error {
	m.List.masks[digest] = true
	return m.tx.Exec("INSERT OR IGNORE INTO tally_masks (digest) VALUES (?)", digest)
}

// Reveals reports whether a short text holds a forgotten name that has no other reason to be there.
func (m *Masker) Reveals(text string) bool {
	mentions := m.mentionsIn(text)
	if mentions == nil {
		return false
	}
	for p := range phrasesOf(text) {
		if m.inUse[p.text] || language.InDate(p.text).Month != 0 || language.Sport(p.text) != "" {
			mentions = slices.DeleteFunc(mentions, p.holds)
		}
	}
	return len(mentions) > 0
}

// Mentions reports whether any part of a path has the words of a forgotten name, for whatever reason.
func (m *Masker) Mentions(path string) bool {
	return slices.ContainsFunc(partsOf(path), func(part string) bool { return m.mentionsIn(part) != nil })
}

func (m *Masker) mentionsIn(text string) (mentions []phrase) {
	if !m.List.HasAny() || IsMask(text) {
		return nil
	}
	for p := range phrasesOf(text) {
		// A file's name seldom has the apostrophe of Ada's.
		if m.List.hasWords(p.text) || m.List.hasWords(strings.TrimSuffix(p.text, "s")) {
			mentions = append(mentions, p)
		}
	}
	return mentions
}
