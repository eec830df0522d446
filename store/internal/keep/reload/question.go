package reload

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
)

// This file says when a version of an export raises a question.

// Question is why a load stops.
type Question struct {
	Kind Kind
	// Other is the version that the file was held against.
	Other *Version
	// Given and Stored are one sale under two names, if the kind is Renamed.
	Given, Stored match.Row
}

// Kind is a kind of question.
type Kind int

// The kinds.
const (
	// InDoubt asks whether the file is a version of Other, or of another export.
	InDoubt Kind = iota
	// SomeVanish and MostVanish ask whether the rows that it lacks are to go.
	SomeVanish
	MostVanish
	// OlderHasMore asks about its rows that Other, which ends later, lacks.
	OlderHasMore
	// MendedDate asks about a row or two from before its start, which Other had.
	MendedDate
	// Renamed asks whether its rows are those that Other has under another name.
	Renamed
	// OtherUnit asks whether its distances are right, since Other has the same workouts in another unit.
	OtherUnit
)

const (
	// A file may lack up to fewRows sales, or up to one in voidsOneIn if that is more, and they are taken as voided.
	// One that lacks more was probably filtered or cut.
	fewRows    = 2
	voidsOneIn = 10
)

// askOfVanishing asks before some stored rows go, unless they look like voided sales.
// given and stored are the rows on which the file has the last word.
func (d *decision) askOfVanishing(vanishing, given, stored match.List, own exports) {
	gone, held := vanishing.Count(), stored.Count()
	if gone == 0 || d.Replaces != nil || d.Mode == api.Replace {
		return
	}
	versions := own.versions()
	latest := versions[len(versions)-1]
	if gone > max(fewRows, held/2) && !d.mayRefreshMost(own.lastOverwritten()) {
		d.plan.explain(nil, "it lacks over half of the rows that are stored for its span")
		d.plan.Question = &Question{Kind: MostVanish, Other: latest}
		return
	}

	var doubt string
	switch {
	case d.Grown != nil:
		doubt = "it has only grown"
	case !own.hadFilesPath():
		doubt = "it has another path"
	case !d.judged.HasDates():
		doubt = "it has no dates"
	case gone > max(fewRows, held/voidsOneIn):
		doubt = "they are more than two, and over a tenth"
	case losesADay(given, stored):
		doubt = "they are a whole day of one kiosk or runner"
	case areMoreThanAFewSales(vanishing.Where(d.isAfterFile)):
		doubt = "they come after its last row, as if it were an older or unfinished export"
	case d.goesBack(versions) && areMoreThanAFewSales(vanishing):
		doubt = "it has just the rows of an older export"
	case vanishing.Any(d.isUpgraded):
		doubt = "an earlier release stored one of them, so it may have been edited by hand"
	default:
		d.plan.explain(nil, "it has the same path and lacks only a few stored rows, which are taken as voided")
		return
	}
	d.plan.explain(nil, "the stored rows that it lacks may not be voids, since "+doubt)
	if d.Mode != api.Refresh {
		d.plan.Question = &Question{Kind: SomeVanish, Other: latest}
	}
}

// goesBack reports whether the file has just the rows that one of some versions had.
func (d *decision) goesBack(versions []*Version) bool {
	return slices.ContainsFunc(versions, func(v *Version) bool { return v.RowsDigest == d.judged.RowsDigest })
}

// areMoreThanAFewSales counts the lines of a receipt as one, since they are voided together.
func areMoreThanAFewSales(rows match.List) bool {
	sales := map[uint64]bool{}
	for r := range rows.All() {
		sale := uint64(r.Number)
		if r.Identifiers != 0 {
			sale = r.Digest(match.Who | match.Identifiers)
		}
		sales[sale] = true
		if len(sales) > fewRows {
			return true
		}
	}
	return false
}

// mayRefreshMost reports whether --refresh may take back over half of the rows. Usually that takes --replace, since the
// file may have been cut short. But --replace would also take the earlier days of a window that has moved on, and
// cannot be given for a stream.
func (d *decision) mayRefreshMost(overwritten *Version) bool {
	hasMovedOn := overwritten != nil && d.judged.First > overwritten.First && d.judged.Last > overwritten.Last
	return d.Mode == api.Refresh && (hasMovedOn || d.File.Path == "")
}

// losesADay reports whether a kiosk has more than a few stored rows on some day, and none in the file.
func losesADay(given, stored match.List) bool {
	for _, day := range stored.Days() {
		rowsByKiosk := map[uint32]int{}
		for r := range stored.On(day).All() {
			rowsByKiosk[r.Who]++
		}
		for r := range given.On(day).All() {
			delete(rowsByKiosk, r.Who)
		}
		for _, rows := range rowsByKiosk {
			if rows > fewRows {
				return true
			}
		}
	}
	return false
}

// isUpgraded reports whether a stored row was loaded before format 9, and has gained no identifier since.
func (d *decision) isUpgraded(r *match.Row) bool {
	return r.Identifiers == 0 && d.versionOf[r.StatedBy].IsUpgraded()
}
