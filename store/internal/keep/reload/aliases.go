package reload

import (
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file is what the user's aliases mean for the rule: that two kiosks, or two runners, are one.

// aliases is what History.CountsAs gives for kiosks or runners.
type aliases map[uint32]uint32

func (d *decision) readAliases() (err error) {
	if d.Table == tables.Visits {
		return nil
	}
	d.aliases, err = d.history.CountsAs(tables.Who)
	if d.Table == tables.Diary {
		d.otherNames = d.aliases.otherNames()
	}
	return err
}

// join reports whether two different names count as one.
func (a aliases) join(x, y uint32) bool { return x != y && a[x] != 0 && a[x] == a[y] }

// person returns one name for all those of a runner. An alias that leads to a name which no row has may stand for a
// team, whose members run together, and so it joins nobody.
func (a aliases) person(name uint32) uint32 {
	if target := a[name]; a[target] != 0 {
		return target
	}
	return name
}

// otherNames returns, for each name of a runner who has several, the others.
func (a aliases) otherNames() map[uint32][]uint32 {
	byPerson := map[uint32][]uint32{}
	for name := range a {
		byPerson[a.person(name)] = append(byPerson[a.person(name)], name)
	}
	others := map[uint32][]uint32{}
	for _, names := range byPerson {
		for _, name := range names {
			for _, other := range names {
				if other != name {
					others[name] = append(others[name], other)
				}
			}
		}
	}
	return others
}

// byPerson returns some workouts with one name for each runner. They keep their numbers.
func (d *decision) byPerson(rows match.List) match.List {
	if len(d.otherNames) == 0 {
		return rows
	}
	return d.scratch.Map(rows, func(r *match.Row) { r.Who = d.aliases.person(r.Who) })
}
