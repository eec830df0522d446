package reload

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
)

// This file answers "Whose version is it?" in docs/reloading.md.

// relation is what a file is to an export.
type relation int

const (
	otherExport relation = iota
	inDoubt
	sameExport
)

// verdict is a relation, and the reason for it.
type verdict struct {
	relation relation
	because  string
}

// String words the verdict, with %s for the export's latest version.
func (v verdict) String() string {
	switch v.relation {
	case sameExport:
		return "it is a version of %s: " + v.because
	case inDoubt:
		return "it may be a version of %s: " + v.because
	}
	return "it is not a version of %s: " + v.because
}

// judge compares the file with an export, over the span that both cover and the kiosks or runners that both have.
func (d *decision) judge(e *export) verdict {
	if d.replaces(e) {
		return verdict{sameExport, "it replaces one"}
	}
	if d.isUnchangedAt(e) {
		return verdict{sameExport, "it has the same path and rows"}
	}
	given := d.given.Within(d.cover(e.versions...))
	stored := e.rows.Within(d.cover(d.file))
	shared := sharedNames(given, stored)
	if e.overwritten == nil && len(shared) > 0 {
		given, stored = given.Where(shared.include), stored.Where(shared.include)
	}
	both := d.compare(given, stored, shared.ignoredIfNone())

	switch {
	case len(shared) == 0:
		return d.judgeUnderAnotherName(both, e)
	case d.Workouts && both.identifiers != 0:
		return judgeWorkouts(both)
	case both.identifiers == match.Identifiers:
		return judgeByTimesAndReceipts(both, e)
	}
	return d.judgeByValues(both, e)
}

// judgeUnderAnotherName is for a file that shares no kiosk or runner with the export. That may have been renamed.
func (d *decision) judgeUnderAnotherName(both comparison, e *export) verdict {
	if !both.isMost(both.equalRows()) {
		return verdict{otherExport, "over the time that both cover, they have no kiosk or runner in common"}
	}
	latest := e.latest()
	beganAlike := latest.FirstRow == d.file.FirstRow || latest.IsUpgraded()
	switch {
	case e.overwritten != nil && both.identifiers != 0:
		return verdict{inDoubt, "it has the same path, and most rows differ only in their kiosk or runner"}
	case d.Updating && d.file.HasPathOf(latest) && d.file.Source == latest.Source:
		return verdict{inDoubt, "its source gives most of the same rows another kiosk or runner"}
	case beganAlike && d.history.IsGone(latest):
		return verdict{inDoubt, "that file is gone, and most rows differ only in their kiosk or runner"}
	}
	return verdict{otherExport, "its rows are another kiosk's or runner's"}
}

func judgeWorkouts(both comparison) verdict {
	if both.mostlyAgreeOn(match.Who | match.Identifiers) {
		return verdict{sameExport, "most workouts have the same runner, and the same start or id"}
	}
	return verdict{otherExport, "most workouts have other starts and ids"}
}

func judgeByTimesAndReceipts(both comparison, e *export) verdict {
	switch {
	case both.mostlyAgreeOn(match.Who | match.What | match.Identifiers):
		return verdict{sameExport, "most rows have the same time, receipt and flavor"}
	case e.overwritten != nil && both.mostlyAgreeOn(match.Who|match.Identifiers):
		return verdict{inDoubt, "it has the same path, times and receipts, but other flavors"}
	}
	return verdict{otherExport, "most rows differ in their time, receipt or flavor"}
}

// judgeByValues is for rows with one identifier or none.
func (d *decision) judgeByValues(both comparison, e *export) verdict {
	equal := both.equalRows()
	hasAllStored := both.isMost(equal) && equal == both.storedCount
	switch {
	case both.isPlainlyEqual(equal):
		return verdict{sameExport, "most rows are equal, and five or more"}
	case d.isToldApartFrom(e):
		return verdict{otherExport, "its --source, --sheet or --where says so"}
	case hasAllStored && d.fewRowsWillDo(both, e):
		return verdict{sameExport, "it has each of the few rows that were stored for that time"}
	case !d.file.HasDates():
		return judgeUndated(both, e)
	case both.identifiers == 0:
		return d.judgeByDatesAlone(both, e)
	case both.mostlyAgreeOn(match.Who | match.Identifiers):
		return verdict{inDoubt, "most rows have the same time or receipt, but too few are equal to be sure"}
	}
	return verdict{otherExport, "most rows have other times or receipts"}
}

// fewRowsWillDo reports whether something besides a few equal rows ties the file to an export.
func (d *decision) fewRowsWillDo(both comparison, e *export) bool {
	few := both.given.First(EnoughRows)
	spanSeveralDays := slices.ContainsFunc(few, func(r match.Row) bool { return r.Day != few[0].Day })
	isCopy := e.latest().RowsDigest == d.file.RowsDigest && d.Mode != api.Append
	return e.overwritten != nil || spanSeveralDays || isCopy || d.history.HasMoved(e.latest())
}

// isToldApartFrom reports whether the user's flags say that the file is not of an export.
func (d *decision) isToldApartFrom(e *export) bool {
	mayBeOfIt := func(v *Version) bool { return !d.file.IsToldApartFrom(v) }
	return e.overwritten == nil && !slices.ContainsFunc(e.versions, mayBeOfIt)
}

// equalByChance is how many undated rows two unrelated files may well share.
const equalByChance = 1

func judgeUndated(both comparison, e *export) verdict {
	if e.overwritten != nil {
		return verdict{inDoubt, "it has the same path, and no dates to tell its rows from the earlier ones"}
	}
	shared := both.agreeing(match.Values | both.identifiers)
	if shared > equalByChance && both.isMost(shared) {
		return verdict{inDoubt, "most rows occur in both, and they have no dates"}
	}
	return verdict{otherExport, "few of its undated rows occur in both"}
}

// judgeByDatesAlone is for rows of which too few are equal, and which have no times or receipts to tell them apart.
func (d *decision) judgeByDatesAlone(both comparison, e *export) verdict {
	// An upgraded version has no identifiers, whatever layout its file had.
	isFewInAnotherLayout := both.layoutsDiffer && d.file.Rows < EnoughRows && !e.latest().IsUpgraded()
	switch {
	case e.overwritten != nil && both.agreeing(match.Who) > 0:
		return verdict{inDoubt, "it has the same path, and other rows for a day that is stored"}
	case e.overwritten != nil:
		return verdict{otherExport, "no kiosk or runner has the same day in both"}
	case isFewInAnotherLayout && both.agreeing(match.Values) == 0:
		return verdict{otherExport, "it has a few rows in another layout, and none is stored"}
	case both.agreeing(match.Who|match.What) > 0:
		return verdict{inDoubt, "both have rows for the same day and names, and no times or receipts tell them apart"}
	}
	return verdict{otherExport, "no day has rows for the same names in both"}
}
