package reload

import (
	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
)

// revise brings the stored rows on which the file has the last word in line with it. Equal rows stay,
// new ones are added, changed ones changed and missing ones taken back. It asks before too many vanish.
func (d *decision) revise(given, stored match.List, own exports) {
	both := d.compare(given, stored, sharedNames(given, stored).ignoredIfNone())
	hasLastWord := d.daysOfLastWord(both, own.lastOverwritten())
	goesByPlace := both.identifiers == 0
	p := both.Pairing(given, stored)
	p.OnPair = d.updateRow

	for _, day := range stored.Days() {
		if goesByPlace {
			p.EqualByPlace(day)
		}
		p.OnDay(day, match.Values|match.Identifiers)
		p.OnDay(day, d.sameRow())
		if hasLastWord(day) {
			p.OnDay(day, match.Identifiers)
		}
	}

	vanishing := p.Stored.OnDays(hasLastWord)
	d.askOfVanishing(vanishing, given.OnDays(hasLastWord), stored.OnDays(hasLastWord), own)
	d.plan.Vanishing = vanishing.First(examplesShown)
	d.plan.New = p.Given.First(examplesShown)
	if goesByPlace {
		// With no identifiers, a corrected row is one that vanishes and one that is new.
		// It is changed where it stands, so that it keeps its place and the user's columns.
		for _, day := range vanishing.Days() {
			p.CorrectedByPlace(day)
		}
	}
	for r := range vanishing.All() {
		d.plan.takeBack(r)
	}
}

// sameRow returns the parts in which a row agrees with a correction of it.
func (d *decision) sameRow() match.Parts {
	if d.Workouts {
		return match.Who | match.Identifiers
	}
	return match.Who | match.What | match.Identifiers
}

// updateRow takes one of the file's rows for a stored one.
func (d *decision) updateRow(given, stored *match.Row) {
	corrects := given.Corrects(stored)
	if d.Replaces != nil {
		corrects = given.Replaces(stored)
	}
	switch {
	case corrects && stored.Deleted:
		d.plan.bringBack(stored)
	case corrects:
		d.plan.correct(given, stored)
	case given.HasMoreThan(stored):
		d.plan.fill(given, stored)
	default:
		d.plan.know(given)
	}
}

// yieldTo leaves out the file's rows on which a newer version has the last word, and asks if that lacks any.
func (d *decision) yieldTo(newer *Version, given, stored match.List) {
	d.plan.explain(newer, "%s ends later, and so has the last word on the time that it covers")
	p := d.compare(given, stored, 0).Pairing(given, stored)
	p.OnPair = func(given, _ *match.Row) { d.plan.know(given) }
	p.By(match.Values | match.Identifiers)
	if d.Workouts {
		p.By(d.sameRow())
	}
	d.plan.Outdated = p.Given.Count()
	if d.plan.Outdated > 0 && d.Mode == api.Recognise {
		d.plan.Question = &Question{Kind: OlderHasMore, Other: newer}
	}
	examples := append(p.Given.First(examplesShown), d.plan.New...)
	d.plan.New = examples[:min(len(examples), examplesShown)]
	if d.Mode == api.Merge {
		p.By(d.sameRow())
	} else {
		d.plan.leaveOut(p.Given)
	}
}
