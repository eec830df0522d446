package catalogue

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/totals"
)

// Naming says what each spelling counts as, in a transaction that changes no name. It is right after any edit.
type Naming struct {
	Totals *totals.Reader

	tx    *db.Tx
	rules rulebook
	kinds map[string]*Spellings
}

// ReadNaming returns the Naming of the database as it is.
func ReadNaming(t *db.Tx) (*Naming, error) {
	rules, err := readRules(t)
	return &Naming{totals.NewReader(t), t, rules, map[string]*Spellings{}}, err
}

// HasRules reports whether a kind has any rule.
func (n *Naming) HasRules(kind string) bool { return n.rules[kind] != nil }

// Spellings are those that are in use for one kind of name.
type Spellings struct {
	// All holds each once, in the order of their keys.
	All []Spelling

	kind  string
	rules rulebook
	// places has the place in All of each spelling, and printed the one that is printed for each key.
	places  map[string]int
	printed map[string]string
	// counting holds the spellings of each name, once they are asked for.
	counting map[string][]string
}

// Spelling is one way in which a name is written.
type Spelling struct {
	Text, Key string
	Rows      int64
	// CountsAs is the name that it counts as, as that is printed, or "" if it is excluded.
	CountsAs string
	// Listed is set if a ranking holds it even for a period without its rows.
	Listed bool

	// rank orders the spellings of one name. The first is printed.
	rank int
}

// Of returns the spellings of a kind that rows have, or that its catalogue lists.
func (n *Naming) Of(kind string) (*Spellings, error) {
	if s := n.kinds[kind]; s != nil {
		return s, nil
	}
	log, column := totals.Naming(kind)
	used, err := n.Totals.Sum(totals.Query{Log: log, By: totals.First << column})
	if err != nil {
		return nil, err
	}
	s := &Spellings{kind: kind, rules: n.rules, places: make(map[string]int, len(used)), printed: make(map[string]string, len(used))}
	s.All = make([]Spelling, 0, len(used))
	for _, total := range used {
		spelling := s.add(total.Names[column])
		spelling.Rows, spelling.Listed = total.Sums[totals.Rows], kind != flavorKind
	}
	if err := s.readCatalogue(n.tx); err != nil {
		return nil, err
	}
	if err := s.settle(n.tx); err != nil {
		return nil, err
	}
	n.kinds[kind] = s
	return s, nil
}

func (s *Spellings) add(text string) *Spelling {
	place, known := s.places[text]
	if !known {
		place = len(s.All)
		s.places[text], s.All = place, append(s.All, Spelling{Text: text, Key: keyOf(s.kind, text), rank: math.MaxInt})
	}
	return &s.All[place]
}

// readCatalogue adds the pages or the flavors that are listed. A flavor is printed as its list has it.
func (s *Spellings) readCatalogue(t *db.Tx) error {
	query := map[string]string{flavorKind: "SELECT name FROM main.flavors ORDER BY id", pageKind: "SELECT page_code FROM main.pages"}[s.kind]
	if query == "" {
		return nil
	}
	rank := 0
	err := t.Scan(query, nil, func(r db.Row) bool {
		spelling := s.add(r.Text(0))
		spelling.Listed, spelling.rank, rank = true, rank, rank+1
		return true
	})
	var unlisted []string
	for _, spelling := range s.All {
		if !spelling.Listed {
			unlisted = append(unlisted, spelling.Text)
		}
	}
	if err != nil || unlisted == nil {
		return err
	}
	unseen, err := Unseen(t, unlisted)
	for _, text := range unseen {
		s.add(text).Listed = true
	}
	return err
}

// settle sorts the spellings, chooses the one that is printed for each name, and applies the rules.
func (s *Spellings) settle(t *db.Tx) error {
	order := func(a, b Spelling) int {
		return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.rank, b.rank), strings.Compare(a.Text, b.Text))
	}
	slices.SortFunc(s.All, order)
	var rivals []string
	for i := 1; i < len(s.All); i++ {
		if s.All[i].Key == s.All[i-1].Key {
			rivals = append(rivals, s.All[i-1].Text, s.All[i].Text)
		}
	}
	if rivals != nil {
		loaded, err := db.All[string](t, "SELECT name FROM main.tally_names WHERE kind = ? AND NOT by_hand AND name IN (SELECT value FROM json_each(?))", s.kind, db.JSON(rivals))
		if err != nil {
			return err
		}
		for i, spelling := range s.All {
			if slices.Contains(loaded, spelling.Text) {
				s.All[i].rank = min(spelling.rank, math.MaxInt-1)
			}
		}
		slices.SortFunc(s.All, order)
	}
	for i, spelling := range slices.Backward(s.All) {
		s.places[spelling.Text], s.printed[spelling.Key] = i, spelling.Text
	}
	for i, spelling := range s.All {
		s.All[i].CountsAs = s.resolve(spelling.Text, spelling.Key)
	}
	return nil
}

// resolve returns what a name with a key counts as, or "".
func (s *Spellings) resolve(name, key string) string {
	if r := s.rules.deciding(s.kind, key); r != nil {
		name, key = r.final, keyOf(s.kind, r.final)
	}
	return cmp.Or(s.printed[key], name)
}

// CountsAs returns the name that a spelling in use counts as, or "" if it is excluded.
func (s *Spellings) CountsAs(text string) string {
	if place, known := s.places[text]; known {
		return s.All[place].CountsAs
	}
	return text
}

// Counting returns the spellings that count as one of some names. It is not nil.
func (s *Spellings) Counting(names []string) []string {
	if s.counting == nil {
		s.counting = map[string][]string{}
		for _, spelling := range s.All {
			s.counting[spelling.CountsAs] = append(s.counting[spelling.CountsAs], spelling.Text)
		}
		delete(s.counting, "")
	}
	texts := []string{}
	for _, name := range names {
		texts = append(texts, s.counting[name]...)
	}
	return texts
}

// ExcludesAny reports whether a rule leaves out a spelling that has rows.
func (s *Spellings) ExcludesAny() bool {
	return slices.ContainsFunc(s.All, func(spelling Spelling) bool { return spelling.CountsAs == "" && spelling.Rows > 0 })
}

// Listed returns the Text and Key of each name that a ranking holds, or of those among some.
func (s *Spellings) Listed(among []string) []Spelling {
	spellings := s.All
	if among != nil {
		spellings = nil
		for _, text := range s.Counting(among) {
			spellings = append(spellings, s.All[s.places[text]])
		}
	}
	names, met := make([]Spelling, 0, len(spellings)), make(map[string]bool, len(spellings))
	for _, spelling := range spellings {
		name := spelling.CountsAs
		if !spelling.Listed || name == "" || met[name] {
			continue
		}
		if name != spelling.Text {
			spelling.Text, spelling.Key = name, keyOf(s.kind, name)
		}
		names, met[name] = append(names, spelling), true
	}
	return names
}

// Sorted returns some names of a kind in the order of their keys.
func Sorted(kind string, names iter.Seq[string]) []string {
	keys := map[string]string{}
	for name := range names {
		keys[name] = keyOf(kind, name)
	}
	return slices.SortedFunc(maps.Keys(keys), func(a, b string) int { return cmp.Or(strings.Compare(keys[a], keys[b]), strings.Compare(a, b)) })
}
