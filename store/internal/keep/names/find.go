package names

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

// findSpellings returns the spellings of a kind that rows have, or that its catalogue lists. They are in no order, and
// no rule has been applied.
func findSpellings(t *db.Tx, snapshot *totals.Snapshot, kind string) ([]Spelling, error) {
	log, column := totals.FindKind(kind)
	used, err := snapshot.Sum(totals.Query{Log: log, By: totals.PartOf(column)})
	if err != nil {
		return nil, err
	}
	found := &spellingSet{kind: kind, all: make([]Spelling, 0, len(used)), indexes: make(map[string]int, len(used))}
	for _, total := range used {
		spelling := found.add(total.Names[column])
		spelling.Rows = total.Sums[totals.Rows]
		// Only a flavor can have rows and yet be off its list.
		spelling.Listed = kind != Flavor
	}
	switch kind {
	case Flavor:
		err = found.addFlavors(t)
	case Page:
		err = found.addPages(t)
	}
	if err != nil {
		return nil, err
	}
	if err := found.markLoaded(t); err != nil {
		return nil, err
	}
	return found.all, nil
}

// spellingSet collects the spellings of a kind, each once.
type spellingSet struct {
	kind    string
	all     []Spelling
	indexes map[string]int
}

// add returns the spelling with a text, which it adds if need be. The pointer holds until the next add.
func (s *spellingSet) add(text string) *Spelling {
	index, known := s.indexes[text]
	if !known {
		index = len(s.all)
		s.indexes[text] = index
		s.all = append(s.all, Spelling{Text: text, Key: keyOf(s.kind, text), placeInList: afterAllPlaces})
	}
	return &s.all[index]
}

func (s *spellingSet) addPages(t *db.Tx) error {
	return t.Scan("SELECT page_code FROM main.pages", nil, func(r db.Row) bool {
		s.add(r.Text(0)).Listed = true
		return true
	})
}

// addFlavors adds the flavors that are listed, and counts as listed those that the next write will list.
func (s *spellingSet) addFlavors(t *db.Tx) error {
	place := 0
	err := t.Scan("SELECT name FROM main.flavors ORDER BY id", nil, func(r db.Row) bool {
		spelling := s.add(r.Text(0))
		spelling.Listed = true
		spelling.placeInList = place
		place++
		return true
	})
	if err != nil {
		return err
	}
	var unlisted []string
	for _, spelling := range s.all {
		if !spelling.Listed {
			unlisted = append(unlisted, spelling.Text)
		}
	}
	if len(unlisted) == 0 {
		return nil
	}
	unseen, err := UnseenFlavors(t, unlisted)
	for _, text := range unseen {
		s.add(text).Listed = true
	}
	return err
}

// markLoaded sets isLoaded where it matters: among the spellings that share a key.
func (s *spellingSet) markLoaded(t *db.Tx) error {
	sharing := s.sharingAKey()
	if len(sharing) == 0 {
		return nil
	}
	loaded, err := db.All[string](t, `
		SELECT name
		FROM main.tally_names
		WHERE kind = ? AND NOT by_hand AND name IN (SELECT value FROM json_each(?))`, s.kind, db.JSON(sharing))
	for _, text := range loaded {
		if index, known := s.indexes[text]; known {
			s.all[index].isLoaded = true
		}
	}
	return err
}

// sharingAKey returns the spellings that have the same key as another. Only edits by hand make such spellings.
func (s *spellingSet) sharingAKey() (texts []string) {
	// A page's key is its spelling, and there may be very many.
	if s.kind == Page {
		return nil
	}
	perKey := make(map[string]int, len(s.all))
	for _, spelling := range s.all {
		perKey[spelling.Key]++
	}
	for _, spelling := range s.all {
		if perKey[spelling.Key] > 1 {
			texts = append(texts, spelling.Text)
		}
	}
	return texts
}
