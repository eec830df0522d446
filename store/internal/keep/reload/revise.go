package reload

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// revise brings the stored rows on which the file has the last word in line with it. Equal rows stay,
// new ones are added, changed ones changed and missing ones taken back. It asks before too many vanish.
func (d *decision) revise(given, stored match.List, own exports, others *sharing) {
	var ignored match.Parts
	if d.Replaces != nil && len(sharedNames(given, stored)) == 0 {
		// The file is read anew with another kiosk or runner. The workouts that it shared stay the other runner's.
		ignored = match.Who
		d.takeBack(stored.Where(isClaimed))
	}
	both := d.compare(given, stored, ignored)
	mayGo := d.mayTakeBack(both, own.lastOverwritten())
	p := d.pairing(both.Criteria, given, stored, d.updateRow)
	lacked := p.Stored.Where(mayGo)

	if d.Table == tables.Diary && d.Mode == api.Replace {
		// An alias that was made since may show a workout to be one that another export has. Its second row then goes.
		p.Among(p.Stored.Where(isClaimed), match.Values|match.Identifiers)
		others.share(given)
	}
	// The surest pairs come first, so that a corrected row cannot take the place of one that has not changed:
	// equal rows, then the same line of a receipt or the same workout, and last whatever stands in a row's place.
	pairEqual(p, both)
	if d.Table == tables.Diary {
		d.reviseWorkouts(given, stored, own, others)
	} else {
		p.By(sameLine)
	}
	if d.hasUpgraded() && both.identifiers == 0 {
		// A row that differs from its file may be an edit by hand, so it counts as one that would vanish.
		d.askOfVanishing(lacked.Where(d.isUpgraded), given.Where(mayGo), stored.Where(mayGo), own)
	}
	pairCorrected(p, both, lacked)

	vanishing := lacked.Where(func(r *match.Row) bool { return !isShared(r) })
	d.askOfVanishing(vanishing, given.Where(mayGo), stored.Where(mayGo), own)
	d.plan.Vanishing = vanishing.First(examplesShown)
	d.plan.New = p.Given.First(examplesShown)
	d.takeBack(lacked)
}

func (d *decision) hasUpgraded() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(d.versionOf)), (*Version).IsUpgraded)
}

// pairEqual pairs the rows that the file has not changed.
func pairEqual(p *match.Pairing, both comparison) {
	if both.identifiers == 0 {
		for _, day := range both.stored.Days() {
			p.EqualByPlace(day)
		}
	}
	p.By(match.Values | match.Identifiers)
}

// pairCorrected pairs stored rows that the file lacks with what has taken their place: the row with their identifiers
// or, if there are none, the row that stands where they stood. So they keep their ids and the user's columns.
func pairCorrected(p *match.Pairing, both comparison, lacked match.List) {
	p.Among(lacked, match.Who|match.Identifiers)
	p.Among(lacked, match.Identifiers)
	if both.identifiers == 0 {
		for _, day := range lacked.Days() {
			p.CorrectedByPlace(lacked, day)
		}
	}
}

// reviseWorkouts pairs the workouts that have changed. One that was cropped may have left the file's reach.
func (d *decision) reviseWorkouts(given, reach match.List, own exports, others *sharing) {
	var inReach match.Set
	for r := range reach.All() {
		inReach.Add(r.Number)
	}
	stored := own.rows().Where(func(r *match.Row) bool { return inReach.Has(r.Number) || !isUntimed(r) })
	p := d.pairing(d.criteria(), given, stored, d.updateRow)
	d.pairWorkouts(p, p.Stored.Where(isClaimed))
	// A correction may show a workout to be one that another export has. The row that it had before then goes.
	others.share(given)
	d.pairWorkouts(p, p.Stored)
}

// updateRow plans what follows from one of the file's rows being a stored one of its own export: nothing, more columns
// or a correction.
func (d *decision) updateRow(given, stored *match.Row) {
	d.noteDistances(given, stored)
	corrects := given.Corrects(stored)
	if d.plan.Anew {
		corrects = corrects || given.Replaces(stored)
	}
	if corrects && stored.Is(match.Deleted) {
		// A row that was deleted by hand comes back once the file changes it.
		d.plan.remove(stored)
		return
	}
	if stored.Is(match.Claimed) && (corrects || stored.Is(match.Renamed) || given.HasMoreThan(stored)) {
		d.plan.release(stored)
		d.plan.claim(given, stored)
	}
	if stored.Is(match.Renamed) && !corrects {
		d.plan.rename(given, stored)
		return
	}
	yieldsToTable := d.File.IsTrack && stored.Is(match.SharedWithTable)
	d.plan.update(given, stored, corrects && !yieldsToTable)
}

// yieldTo leaves out the file's rows on which a newer version has the last word, and asks if that lacks any.
func (d *decision) yieldTo(newer *Version, given, stored match.List) {
	d.plan.explain(newer, "%s ends later, and so has the last word on the time that it covers")
	know := func(given, _ *match.Row) { d.plan.know(given) }
	p := d.pairing(d.compare(given, stored, 0).Criteria, given, stored, know)
	p.By(match.Values | match.Identifiers)
	if d.Table == tables.Diary {
		d.pairWorkouts(p, p.Stored)
	}
	d.plan.Outdated = p.Given.Count()
	if d.plan.Outdated > 0 && d.Mode == api.Recognise {
		d.plan.Question = &Question{Kind: OlderHasMore, Other: newer}
	}
	examples := append(p.Given.First(examplesShown), d.plan.New...)
	d.plan.New = examples[:min(len(examples), examplesShown)]
	if d.Mode == api.Merge {
		p.By(sameLine)
	} else {
		d.leaveOut(p.Given)
	}
}
