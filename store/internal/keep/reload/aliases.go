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

// originalUnderAlias returns the version that the file is, if it has only moved to the folder of a name that an alias
// joins to the old one. Otherwise it returns nil.
func (d *decision) originalUnderAlias(some exports) *Version {
	if d.Replaces != nil || some.hadFilesPath() {
		return nil
	}
	for _, v := range some.versions() {
		isSameFile := v.Digest == d.File.Digest && v.Reading == d.File.Reading && v.Filters == d.File.Filters
		if isSameFile && d.aliases.join(uint32(v.OnlyWho), uint32(d.File.OnlyWho)) && d.history.IsGone(v) {
			return v
		}
	}
	return nil
}

// moveToNewName is for such a file. Its rows are all known, so those that later versions have corrected or taken back
// stay so, and the others get the new name.
func (d *decision) moveToNewName(original *Version, own exports) {
	d.plan.explain(original, "it is %s, under a name that an alias joins to the old one")
	both := d.compare(d.given, own.rows(), 0)
	pairEqual(d.pairing(both.Criteria, d.given, own.rows(), d.updateRow), both)
	d.leaveOut(d.given)
}
