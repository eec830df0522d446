package reload

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
)

// revise brings the stored rows on which the file has the last word in line with it. Equal rows stay,
// new ones are added, changed ones changed and missing ones taken back. It asks before too many vanish.
func (d *decision) revise(ours, theirs list, versions []*Version, earlier *Version) {
	c := d.compare(ours, theirs, len(sharedNames(ours, theirs)) == 0)
	isGentle := d.gentleDays(c, earlier)
	isFirm := func(day cell.Day) bool { return !isGentle(day) }
	p := c.pairing(ours, theirs)
	p.use = d.update

	fromEnd := map[cell.Day]bool{}
	for _, day := range theirs.days {
		fromEnd[day] = c.marks == 0 && p.inOrder(day)
	}
	p.by(everyDay, values|marks)
	p.by(everyDay, d.sameRow())
	p.by(isFirm, marks)

	vanishing := p.theirs.onDays(isFirm)
	d.askOfVanishing(vanishing, ours.onDays(isFirm), theirs.onDays(isFirm), versions, earlier)
	d.Vanishing, d.New = vanishing.first(shown), p.ours.first(shown)
	// With no marks, a corrected row is one that vanishes and one that is new.
	// It is changed where it stands, so that it keeps its place and the user's columns.
	for _, day := range vanishing.days {
		if c.marks == 0 {
			p.corrections(day, fromEnd[day])
		}
	}
	for r := range vanishing.all() {
		d.takeBack(r)
	}
}

// sameRow returns the parts in which a row agrees with a correction of it.
func (d *decision) sameRow() parts {
	if d.Workouts {
		return who | marks
	}
	return who | what | marks
}

func (d *decision) askOfVanishing(vanishing, ours, theirs list, versions []*Version, earlier *Version) {
	gone, held := vanishing.count(), theirs.count()
	if gone == 0 || d.Replaces != nil || d.Mode == api.Replace {
		return
	}
	// A till's later export may lack a few sales that were voided.
	areVoids := earlier != nil && d.file.Last != 0 && gone <= max(2, held/10) && !losesADay(ours, theirs) && !hasUpgraded(vanishing, versions)
	other := versions[len(versions)-1]
	switch {
	case gone > max(2, held/2):
		d.Question = &Question{Kind: MostVanish, Other: other}
	case !areVoids && d.Mode != api.Refresh:
		d.Question = &Question{Kind: SomeVanish, Other: other}
	}
}

// losesADay reports whether a kiosk has over two stored rows on some day, and none in the file.
func losesADay(ours, theirs list) bool {
	for _, day := range theirs.days {
		rows := map[uint32]int{}
		for r := range theirs.on(day).all() {
			rows[r.Who]++
		}
		for r := range ours.on(day).all() {
			delete(rows, r.Who)
		}
		for _, n := range rows {
			if n > 2 {
				return true
			}
		}
	}
	return false
}

// hasUpgraded reports whether some rows include one that is as format 8 left it, and so may be an edit by hand.
func hasUpgraded(rows list, versions []*Version) bool {
	upgraded := slices.DeleteFunc(slices.Clone(versions), func(v *Version) bool { return !v.IsUpgraded() })
	return len(upgraded) > 0 && rows.where(func(r *Row) bool {
		return r.Marks == 0 && slices.ContainsFunc(upgraded, func(v *Version) bool { return v.Load == int64(r.Load) })
	}).first(1) != nil
}
