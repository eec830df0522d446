package catalogue

import (
	"cmp"
	"fmt"
	"math"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/problem"
)

// This file answers what a user asks about names.

// Resolved is what a name that the user gave counts as.
type Resolved struct {
	// Name is as it is printed.
	Name string
	// Known is set if it was loaded or is the target of an alias.
	Known, Excluded bool
}

// Resolve returns what each of some names counts as. A sport that was loaded only under another spelling counts as that.
func (n *Naming) Resolve(kind string, names []string) (resolved []Resolved, err error) {
	s := &Spellings{}
	if kind != "" {
		if s, err = n.Of(kind); err != nil {
			return nil, err
		}
	}
	targets := n.rules.targets(kind)
	for _, name := range names {
		counted := s.resolve(name, keyOf(kind, name))
		key := keyOf(kind, counted)
		if s.printed[key] == "" && targets[key] == "" && counted != "" && kind == typeKind {
			counted = s.CountsAs(s.sameSport(name))
			key = keyOf(kind, counted)
		}
		known := cmp.Or(s.printed[key], targets[key])
		resolved = append(resolved, Resolved{Name: cmp.Or(known, name), Known: known != "", Excluded: counted == "" && name != ""})
	}
	return resolved, nil
}

// Name is a kiosk, flavor, runner, type or page that was loaded.
type Name struct {
	Name string
	// Rows counts the sales, workouts or visits that have it.
	Rows int64
	// CountsAs is empty unless an alias makes it another name.
	CountsAs string
	Excluded bool
	// Similar is a likely other spelling of it, if any.
	Similar string
}

// Names returns the names of a kind as they are printed, in order.
func (n *Naming) Names(kind string) (names []Name, err error) {
	if err := checkKind(kind, Kinds[:len(Kinds)-1]); err != nil {
		return nil, err
	}
	s, err := n.Of(kind)
	if err != nil {
		return nil, err
	}
	for _, spelling := range s.All {
		if s.printed[spelling.Key] == spelling.Text {
			name := Name{Name: spelling.Text, Excluded: spelling.CountsAs == ""}
			if spelling.CountsAs != spelling.Text {
				name.CountsAs = spelling.CountsAs
			}
			names = append(names, name)
		}
		names[len(names)-1].Rows += spelling.Rows
	}
	findSimilar(kind, names)
	return names, nil
}

// mostHints is how many unknown names get a hint. Each takes a look at every name, and a long list helps nobody.
const mostHints = 5

// HintNearest gives the first few of some warnings, each about an unknown name, the name that is most like it.
func (s *Spellings) HintNearest(warnings []problem.Problem, names []string) {
	for i, name := range names[:min(len(names), mostHints)] {
		key, least := cell.Key(name), math.MaxInt
		for _, other := range s.All {
			if distance := levenshtein.ComputeDistance(key, cell.Key(other.Text)); distance < least {
				warnings[i].Hint, least = fmt.Sprintf("the nearest is %q", other.Text), distance
			}
		}
	}
}
