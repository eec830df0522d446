package names

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/problem"
)

// Spelling is one way in which a name is written.
type Spelling struct {
	Text, Key string
	// Rows counts the rows that have just this spelling.
	Rows int64
	// CountsAs is the name that it counts as, as that is printed, or "" if it is excluded.
	CountsAs string
	// Listed is set if a ranking holds it even for a period without its rows.
	Listed bool

	// isLoaded is set if a load brought it, and not an edit.
	isLoaded bool
	// placeInList is where the table flavors has it, or afterAllPlaces.
	placeInList int
}

const afterAllPlaces = math.MaxInt

// byKeyThenPreference sorts spellings by name, and puts first the one that is printed: the earliest that is listed,
// or else one that was loaded.
func byKeyThenPreference(a, b Spelling) int {
	if order := strings.Compare(a.Key, b.Key); order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(a.placeInList, b.placeInList),
		trueFirst(a.isLoaded, b.isLoaded),
		strings.Compare(a.Text, b.Text))
}

// Spellings are those that are in use for one kind of name.
type Spellings struct {
	// All holds each once, in the order of their keys.
	All []Spelling

	kind  string
	rules ruleset
	// indexes has the index in All of each spelling.
	indexes map[string]int
	// printed has the spelling that is printed for each key.
	printed map[string]string
	// excluded has the spellings that a rule leaves out, sorted by their bytes.
	excluded []string
	// byName has the spellings that count as each name. It is nil until it is needed.
	byName map[string][]string
}

// newSpellings sorts spellings, chooses the one that is printed for each name, and applies the rules.
func newSpellings(kind string, all []Spelling, rules ruleset) *Spellings {
	slices.SortFunc(all, byKeyThenPreference)
	s := &Spellings{
		All:     all,
		kind:    kind,
		rules:   rules,
		indexes: make(map[string]int, len(all)),
		printed: make(map[string]string, len(all)),
	}
	for i, spelling := range all {
		s.indexes[spelling.Text] = i
		if i == 0 || spelling.Key != all[i-1].Key {
			s.printed[spelling.Key] = spelling.Text
		}
	}
	for i, spelling := range all {
		all[i].CountsAs = s.applyRules(spelling.Text, spelling.Key)
		if all[i].CountsAs == "" {
			s.excluded = append(s.excluded, spelling.Text)
		}
	}
	slices.Sort(s.excluded)
	return s
}

// applyRules returns what any name counts as, given its key, or "" if it is excluded.
func (s *Spellings) applyRules(name, key string) string {
	if r := s.rules.deciding(key); r != nil {
		name = r.final
		key = keyOf(s.kind, name)
	}
	return cmp.Or(s.printed[key], name)
}

// CountsAs returns the name that a spelling in use counts as, or "" if it is excluded. Any other text counts as itself.
func (s *Spellings) CountsAs(text string) string {
	if index, known := s.indexes[text]; known {
		return s.All[index].CountsAs
	}
	return text
}

// CountingAs returns the spellings that count as one of some names. It is never nil, which in a totals.Query would
// select all.
func (s *Spellings) CountingAs(names []string) []string {
	if s.byName == nil {
		s.byName = map[string][]string{}
		for _, spelling := range s.All {
			if spelling.CountsAs != "" {
				s.byName[spelling.CountsAs] = append(s.byName[spelling.CountsAs], spelling.Text)
			}
		}
	}
	texts := []string{}
	for _, name := range names {
		texts = append(texts, s.byName[name]...)
	}
	return texts
}

// ExcludesAny reports whether a rule leaves out a spelling that has rows.
func (s *Spellings) ExcludesAny() bool {
	return slices.ContainsFunc(s.All, func(spelling Spelling) bool {
		return spelling.CountsAs == "" && spelling.Rows > 0
	})
}

// Listed returns the Text and Key of each name that a ranking holds or, unless among is nil, of those among some.
func (s *Spellings) Listed(among []string) []Spelling {
	spellings := s.All
	if among != nil {
		spellings = nil
		for _, text := range s.CountingAs(among) {
			spellings = append(spellings, s.All[s.indexes[text]])
		}
	}
	listed := make([]Spelling, 0, len(spellings))
	seen := make(map[string]bool, len(spellings))
	for _, spelling := range spellings {
		name := spelling.CountsAs
		if !spelling.Listed || name == "" || seen[name] {
			continue
		}
		seen[name] = true
		if name != spelling.Text {
			spelling.Text = name
			spelling.Key = keyOf(s.kind, name)
		}
		listed = append(listed, spelling)
	}
	return listed
}

// names returns a Name for each key, with the rows of all its spellings.
func (s *Spellings) names() (names []api.Name) {
	for _, spelling := range s.All {
		// The printed spelling comes before the others of its key.
		if spelling.Text != s.printed[spelling.Key] {
			names[len(names)-1].Rows += spelling.Rows
			continue
		}
		name := api.Name{Name: spelling.Text, Rows: spelling.Rows, Excluded: spelling.CountsAs == ""}
		if spelling.CountsAs != spelling.Text {
			name.CountsAs = spelling.CountsAs
		}
		names = append(names, name)
	}
	return names
}

// mostHints is how many unknown names get a hint. Each takes a look at every name, and a long list helps nobody.
const mostHints = 5

// HintNearest takes unknown names with a warning for each, and gives the first few a hint: the most similar spelling.
func (s *Spellings) HintNearest(warnings []problem.Problem, names []string) {
	if len(s.All) == 0 {
		return
	}
	for i, name := range names[:min(len(names), mostHints)] {
		warnings[i].Hint = fmt.Sprintf("the nearest is %q", s.nearest(name))
	}
}

// nearest returns the spelling that differs from a name in the fewest letters.
func (s *Spellings) nearest(name string) (nearest string) {
	key := cell.Key(name)
	least := math.MaxInt
	for _, other := range s.All {
		if distance := levenshtein.ComputeDistance(key, cell.Key(other.Text)); distance < least {
			least = distance
			nearest = other.Text
		}
	}
	return nearest
}
