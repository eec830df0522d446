package match

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// mostOfOneName is how many rows of one runner and day Nearest holds against each other. No real diary has
// more, and the work grows with their square.
const mostOfOneName = 500

// Likeness reports whether two rows are one and, if they are, how far apart their figures lie.
// The stored row's day is daysLater after the given row's.
type Likeness func(given, stored *Row, daysLater int) (gap float64, areOne bool)

// Nearest pairs the dated rows that have the same Who, are at most a day apart, and are one by some likeness.
// stored is the list Stored, or a part of it. Of several rows that would do, the nearest is taken.
func (p *Pairing) Nearest(stored List, likeness Likeness) {
	for _, day := range p.Given.Days() {
		if day == 0 {
			continue
		}
		found := candidates(p.Given.On(day), stored, day, likeness)
		slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.gap, b.gap) })
		for _, c := range found {
			if p.Given.filter(c.given) && stored.filter(c.stored) {
				p.Pair(c.given, c.stored)
			}
		}
	}
}

// candidate is two rows that would do as a pair.
type candidate struct {
	given, stored *Row
	gap           float64
}

func candidates(given, stored List, day cell.Day, likeness Likeness) (found []candidate) {
	givenByName := byName(given)
	if len(givenByName) == 0 {
		return nil
	}
	for _, daysLater := range []int{0, -1, 1} {
		storedByName := byName(stored.On(AddDays(day, daysLater)))
		for _, name := range slices.Sorted(maps.Keys(storedByName)) {
			for _, g := range givenByName[name] {
				for _, s := range storedByName[name] {
					if gap, areOne := likeness(g, s, daysLater); areOne {
						found = append(found, candidate{given: g, stored: s, gap: gap})
					}
				}
			}
		}
	}
	return found
}

// byName returns copies of a day's rows by their Who, up to mostOfOneName of each.
func byName(l List) map[uint32][]*Row {
	rows := map[uint32][]*Row{}
	for r := range l.All() {
		if len(rows[r.Who]) < mostOfOneName {
			rows[r.Who] = append(rows[r.Who], new(*r))
		}
	}
	return rows
}
