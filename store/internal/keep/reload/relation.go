package reload

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file answers "Whose version is it?" in docs/reloading.md.

// relation is what a file is to an export.
type relation int

const (
	otherExport relation = iota
	inDoubt
	sameExport
	// sharesRows is for a separate export of workouts or visits that has some of the file's rows.
	sharesRows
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
	case sharesRows:
		return "it is a separate export from %s, and the rows that both have count once: " + v.because
	}
	return "it is not a version of %s: " + v.because
}

// judgeAll gives each export its relation. Those at the file's path come first, since they bear on the others.
func (d *decision) judgeAll(near exports) {
	for _, atPath := range []bool{true, false} {
		hasOwnExport := d.setAside != nil || near.that(sameExport) != nil
		for _, e := range near {
			if (e.overwritten != nil) != atPath {
				continue
			}
			v := d.judge(e, d.whySeparate(e, hasOwnExport))
			e.relation = v.relation
			d.plan.explain(e.latest(), v.String())
		}
	}
}

// whySeparate says why an export of workouts or visits is not the file's, whatever rows they share. It returns "" if
// there is no such reason, so that the rows decide.
func (d *decision) whySeparate(e *export, hasOwnExport bool) string {
	latest := e.latest()
	switch {
	case d.Table == tables.Sales || d.replaces(e) || d.isSetAsideFrom(e):
		return ""
	case d.File.IsAccessLog && d.Grown != nil && d.Grown.Export == e.id:
		// A log that only grew changes no line, so a mirror of it needs no claims.
		return ""
	case e.hasOtherPaths:
		return "both paths go on changing"
	case e.overwritten != nil:
		return ""
	case hasOwnExport:
		return "each has its own path"
	case d.File.IsTrack || latest.IsTrack:
		return "a track has only the versions at its own path"
	case !latest.PredatesFormat10() && latest.Headers != d.File.Headers:
		return "it has another path and other headers"
	case d.Mode == api.Merge:
		return "--merge says that they only overlap"
	}
	return ""
}

func (d *decision) isSetAsideFrom(e *export) bool {
	return d.setAside != nil && d.setAside.Export == e.id
}

// judge says what the file is to an export. separate is the result of whySeparate.
func (d *decision) judge(e *export, separate string) verdict {
	if separate != "" && d.Table == tables.Diary && d.judged.Undated == 0 {
		// Each workout will be judged by itself.
		return verdict{sharesRows, separate}
	}
	v := d.judgeByRows(e)
	if separate != "" && v.relation == sameExport {
		return verdict{sharesRows, separate}
	}
	return v
}

// settleDoubts asks about the exports that are in doubt, or takes the answer that the user has given.
func (d *decision) settleDoubts(near exports) {
	doubted := near.that(inDoubt)
	answer := sameExport
	switch {
	case doubted == nil:
		return
	case d.continuesItsPath(near) || d.Mode == api.Append:
		answer = otherExport
	case d.Mode == api.Recognise:
		d.plan.Question = &Question{Kind: InDoubt, Other: doubted[len(doubted)-1].latest()}
	}
	for _, e := range doubted {
		e.relation = answer
		if answer == sameExport && d.Mode == api.Merge && d.whySeparate(e, false) != "" {
			e.relation = sharesRows
		}
	}
}

// continuesItsPath reports whether the file is a version of the one at its own path, whatever others it resembles.
func (d *decision) continuesItsPath(near exports) bool {
	return d.hasGrownInPlace() || near.that(sameExport).hadFilesPath()
}

func (d *decision) hasGrownInPlace() bool {
	return d.setAside != nil && d.judged.Overwrites(d.setAside)
}

// judgeByRows compares the file with an export, over the span that both cover and the kiosks or runners that both have.
func (d *decision) judgeByRows(e *export) verdict {
	switch {
	case d.replaces(e):
		return verdict{sameExport, "it replaces one"}
	case d.isUnchangedAt(e):
		return verdict{sameExport, "it has the same path and rows"}
	case d.Grown != nil && d.Grown.Export == e.id:
		return verdict{sameExport, "it begins with the bytes of one"}
	}
	given, stored := d.overlapWith(e)
	shared := sharedNames(given, stored)
	if len(shared) == 0 {
		return verdict{otherExport, "they have no rows of one kiosk, runner or site for the same time"}
	}
	if e.overwritten == nil {
		given, stored = given.Where(shared.include), stored.Where(shared.include)
	}
	both := d.compare(given, stored, 0)

	switch {
	case d.File.IsAccessLog && both.identifiers.Has(match.Reference):
		return d.judgeAccessLog(both, e)
	case d.Table == tables.Diary && both.identifiers != 0:
		return d.judgeWorkouts(both)
	case both.identifiers == match.Identifiers:
		return d.judgeByTimesAndReceipts(both, e)
	}
	return d.judgeByValues(both, e)
}

// overlapWith returns the file's rows and an export's, over the span that both cover.
// The stored rows that the file marks as void are neither for nor against.
func (d *decision) overlapWith(e *export) (given, stored match.List) {
	stored = e.rows.Where(func(r *match.Row) bool { return !e.voided.has(r) })
	if d.Table == tables.Diary {
		// A workout that was cropped starts at another time.
		return d.given.OnDays(coverOf(e.versions...).HasDay), stored.OnDays(coverOf(d.judged).HasDay)
	}
	return d.given.Within(coverOf(e.versions...)), stored.Within(coverOf(d.judged))
}

// judgeAccessLog allows for two servers that log the same line by chance, such as a monitor's request.
func (d *decision) judgeAccessLog(both comparison, e *export) verdict {
	p := both.Pairing(both.given, both.stored)
	var given, stored match.Set
	p.OnPair = func(g, s *match.Row) {
		given.Add(g.Number)
		stored.Add(s.Number)
	}
	p.By(sameLine)
	switch {
	case !both.isMost(p.Count):
		return verdict{otherExport, "most lines differ"}
	case e.overwritten != nil:
		return verdict{sameExport, "it has the same path, and most lines agree"}
	case hasEnoughInARow(both.given, given) || hasEnoughInARow(both.stored, stored):
		return verdict{sameExport, "most lines agree, and five in a row"}
	case d.history.BeginsWith(e.latest(), d.File):
		return verdict{sameExport, "it is a copy of that file's beginning"}
	}
	return verdict{otherExport, "no five lines in a row agree"}
}

func hasEnoughInARow(rows match.List, agreeing match.Set) bool {
	var inARow int
	for r := range rows.All() {
		inARow++
		if !agreeing.Has(r.Number) {
			inARow = 0
		}
		if inARow == EnoughRows {
			return true
		}
	}
	return false
}

func (d *decision) judgeWorkouts(both comparison) verdict {
	p := both.Pairing(both.given, both.stored)
	p.By(match.Values | match.Identifiers)
	d.pairWorkouts(p, p.Stored)
	if both.isMost(p.Count) {
		return verdict{sameExport, "most of the workouts are the same"}
	}
	return verdict{otherExport, "most of the workouts differ"}
}

// judgeByTimesAndReceipts allows for two registers that count from 1, and for an export that has a file for each
// category, where the same receipts hold other flavors.
func (d *decision) judgeByTimesAndReceipts(both comparison, e *export) verdict {
	sharedRows, areFewReceipts := sharedReceipts(both)
	if !both.isMost(sharedRows) {
		return verdict{otherExport, "most rows have other times or receipts"}
	}
	hasPath := e.overwritten != nil
	toTheSecond := both.BySecond && both.stored.Any(func(r *match.Row) bool { return r.Is(match.HasSeconds) })
	sameFlavors := both.agreeing(sameLine)
	holdsAllStored := sharedRows == e.latest().Rows && d.judged.First == e.latest().First

	switch {
	case !toTheSecond && !hasPath && areFewReceipts && both.equalRows() == 0 && !d.isToldApartFrom(e):
		return verdict{inDoubt, "a few receipts have the same number and minute, but other sales"}
	case both.isMost(sameFlavors):
		return verdict{sameExport, "most rows have the same time, receipt and flavor"}
	case d.isToldApartFrom(e):
		return verdict{otherExport, "its --source, --sheet or --where says so"}
	case toTheSecond && (sameFlavors > 0 || (areFewReceipts && holdsAllStored)):
		return verdict{sameExport, "most rows have the same receipt, and the same time to the second"}
	case hasPath || areFewReceipts || sameFlavors > 0:
		return verdict{inDoubt, "it has the same times and receipts, but other flavors"}
	}
	return verdict{otherExport, "its receipts hold only other flavors, as another category's would"}
}

// sharedReceipts counts the rows that have the same kiosk, time and receipt, and says whether those are few receipts.
func sharedReceipts(both comparison) (rows int64, areFew bool) {
	receipts := map[uint64]bool{}
	p := both.Pairing(both.given, both.stored)
	p.OnPair = func(given, _ *match.Row) {
		if len(receipts) < EnoughRows {
			receipts[given.Digest(match.Who|match.Identifiers)] = true
		}
	}
	p.By(match.Who | match.Identifiers)
	return p.Count, len(receipts) < EnoughRows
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
	case !d.judged.HasDates():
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
	isCopy := e.latest().RowsDigest == d.judged.RowsDigest && d.Mode != api.Append
	return e.overwritten != nil || spanSeveralDays || isCopy || d.history.HasMoved(e.latest())
}

// isToldApartFrom reports whether the user's flags say that the file is not of an export.
func (d *decision) isToldApartFrom(e *export) bool {
	mayBeOfIt := func(v *Version) bool {
		// A sheet that has gone from the workbook may just have been renamed.
		if d.Sheets != nil && d.judged.HasPathOf(v) && !d.Sheets[v.Sheet] {
			v = new(*v)
			v.Sheet = ""
		}
		return !d.judged.IsToldApartFrom(v)
	}
	return e.overwritten == nil && !slices.ContainsFunc(e.versions, mayBeOfIt)
}

// isSheetBeside reports whether an export is another of the sheets that the file's workbook or archive holds now.
func (d *decision) isSheetBeside(e *export) bool {
	latest := e.latest()
	isOfSameFile := d.judged.HasPathOf(latest) || d.judged.Digest == latest.Digest
	return isOfSameFile && latest.Sheet != d.judged.Sheet && d.Sheets[latest.Sheet]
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
	isFewInAnotherLayout := both.layoutsDiffer && d.judged.Rows < EnoughRows && !e.latest().IsUpgraded()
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
