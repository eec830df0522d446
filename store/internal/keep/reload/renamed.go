package reload

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file finds the stored rows that the file has under another kiosk or runner: that was renamed, or a file was
// put in the wrong folder.

// agreeingTenths is how many in ten of each kiosk's sales must agree. Busy kiosks share a few sales a day by chance.
const agreeingTenths = 9

// renaming is rows of an export that agree with the file's in everything but their kiosk or runner.
type renaming struct {
	// given and stored are one such row, and agreeing counts them all.
	given, stored match.Row
	agreeing      int64
	// isTied is set if the path or the like also ties the file to the export, so that fewer than EnoughRows will do.
	isTied bool
	// isAlias is set if an alias says that the two names are one.
	isAlias bool
}

// mayHaveRenamed reports whether another kiosk's export may hold the file's rows, and so is worth reading. It is a
// quick test, by those of the export's versions that are near the file.
func (d *decision) mayHaveRenamed(versions []*Version) (bool, error) {
	switch {
	case d.hasGrownInPlace():
		return false, nil
	case !d.rowsCanShowRenaming(d.judged.Identifiers):
		return d.history.IsGone(versions[len(versions)-1]) || slices.ContainsFunc(versions, d.hasTakenFileOf), nil
	}
	// Nearly all of the rows would agree, so the first few tell.
	const sampleRows = 20
	var sample []match.Row
	span := coverOf(d.judged)
	for r, err := range d.history.Rows(versions, d.judged.Span) {
		if err != nil {
			return false, err
		}
		if span.Has(r) {
			r.Number = uint32(len(sample))
			sample = append(sample, *r)
		}
		if len(sample) == sampleRows {
			break
		}
	}
	anyKiosk := match.Criteria{Ignored: match.Who}
	agreeing := anyKiosk.Common(d.given, match.ListOf(sample...), match.Values|match.Identifiers)
	return 2*int(agreeing) > len(sample), nil
}

// rowsCanShowRenaming reports whether rows with some identifiers are too exact to agree by chance under two names. Two
// runners who run together may well note the same minute, but not the same activity id or second.
func (d *decision) rowsCanShowRenaming(identifiers match.Parts) bool {
	if d.Table == tables.Diary {
		return identifiers.Has(match.Reference) || (identifiers.Has(match.Time) && d.File.HasSeconds)
	}
	return d.Table == tables.Sales && identifiers != 0
}

// followRenamings asks about the rows that the file has under another name, or takes the answer that was given.
func (d *decision) followRenamings(near exports) {
	if d.Table == tables.Visits || d.Replaces != nil {
		return
	}
	agreeing := map[[2]uint32]int64{}
	hasOwnExport := d.continuesItsPath(near)
	for _, e := range near {
		isOfOtherPath := hasOwnExport && e.relation != sameExport
		// A sheet that is still there has not been renamed.
		if isOfOtherPath || d.isSheetBeside(e) {
			continue
		}
		e.renamings = d.renamingsIn(e)
		for _, r := range e.renamings {
			agreeing[r.names()] += r.agreeing
		}
	}
	// The rows of one kiosk may be in many exports, as with a file for each day.
	isChance := func(r renaming) bool { return !r.isTied && agreeing[r.names()] < EnoughRows }
	for _, e := range near {
		e.renamings = slices.DeleteFunc(e.renamings, isChance)
		if len(e.renamings) == 0 {
			e.renamings = nil
		} else {
			d.rename(e)
		}
	}
}

func (r renaming) names() [2]uint32 { return [2]uint32{r.stored.Who, r.given.Who} }

// renamingsIn returns each kiosk that an export has and the file lacks, if the file has its rows under another.
func (d *decision) renamingsIn(e *export) (found []renaming) {
	given, stored := d.overlapWith(e)
	inFile := namesIn(d.given)
	lacked := stored.Where(func(r *match.Row) bool { return !inFile.include(r) })
	if lacked.Count() == 0 {
		return nil
	}
	// An earlier file of the export may have moved some of the rows already. Those are neither for nor against.
	given = given.Lacking(stored.Where(inFile.include), match.Values|match.Identifiers)
	both := d.compare(given, lacked, match.Who)

	givenCounts, storedCounts := namesIn(given), namesIn(stored)
	isKnownFile := d.unchangedOriginal(exports{e}) != nil
	takesItsPlace := d.takesPlaceOf(e)

	for _, r := range agreeingButForWho(both) {
		from, to := r.stored.Who, r.given.Who
		r.isAlias = d.aliases.join(from, to)
		// One runner's two exports agree under an alias too, and must stay apart.
		mayBeTwoExports := r.isAlias && d.Table == tables.Diary
		hasPathOrAlias := e.overwritten != nil || (r.isAlias && !mayBeTwoExports)
		isIdentified := both.identifiers != 0 && hasPathOrAlias
		mostAgree := storedCounts[to] == 0 && 2*r.agreeing > min(storedCounts[from], givenCounts[to])
		isAliasInOwnExport := r.isAlias && e.relation == sameExport
		r.isTied = isKnownFile || isAliasInOwnExport || (mostAgree && (isIdentified || takesItsPlace))

		nearlyAllAgree := 10*r.agreeing >= agreeingTenths*max(storedCounts[from], givenCounts[to])
		areTooExactForChance := d.rowsCanShowRenaming(both.identifiers) && !mayBeTwoExports
		isNoChance := areTooExactForChance || d.judged.HasPathOf(e.latest())
		if r.isTied || (nearlyAllAgree && (isNoChance || d.isLastFileGone(e, from))) {
			found = append(found, r)
		}
	}
	return found
}

// takesPlaceOf reports whether the file is one of an export's, given another name: it has moved to another folder, or
// the user has edited `set` in its source.
func (d *decision) takesPlaceOf(e *export) bool {
	latest := e.latest()
	isSameFileOfSource := d.Updating && d.judged.HasPathOf(latest) && d.judged.Source == latest.Source
	isRelabelled := isSameFileOfSource && !d.judged.SameScope(latest.Scope)
	return isRelabelled || slices.ContainsFunc(e.versions, d.hasTakenFileOf) || d.isMovedFile(latest)
}

// isLastFileGone reports whether the last file in which an export had some kiosk or runner has left its path.
func (d *decision) isLastFileGone(e *export, name uint32) bool {
	for _, v := range slices.Backward(e.versions) {
		if v.OnlyWho == 0 || uint32(v.OnlyWho) == name {
			return d.history.IsGone(v)
		}
	}
	return d.history.IsGone(e.latest())
}

// hasTakenFileOf reports whether the file has just the bytes of a version that has left its path, as when two folders
// are swapped. A row or two with no identifiers may be equal by chance.
func (d *decision) hasTakenFileOf(v *Version) bool {
	isMoreThanChance := v.Rows > fewRows || v.Identifiers != 0
	return v.Digest == d.File.Digest && isMoreThanChance && !d.File.HasPathOf(v) && d.history.HasMoved(v)
}

// isMovedFile reports whether the file began as a version did, and that is not at its path any more.
func (d *decision) isMovedFile(v *Version) bool {
	if v.FirstRow != d.judged.FirstRow && !v.IsUpgraded() {
		return false
	}
	// Without identifiers, many kiosks' daily files begin alike, and each has moved on by the next day.
	return d.history.IsGone(v) || (d.judged.Identifiers != 0 && d.history.HasMoved(v))
}

// agreeingButForWho pairs the rows that differ only in their kiosk or runner, and counts them by the two names.
func agreeingButForWho(both comparison) (found []renaming) {
	places := map[[2]uint32]int{}
	p := both.Pairing(both.given, both.stored)
	p.OnPair = func(given, stored *match.Row) {
		moneyDiffers := given.Detail != 0 && stored.Detail != 0 && given.Detail != stored.Detail
		if moneyDiffers {
			return
		}
		r := renaming{given: *given, stored: *stored}
		place, isKnown := places[r.names()]
		if !isKnown {
			place = len(found)
			places[r.names()] = place
			found = append(found, r)
		}
		found[place].agreeing++
	}
	p.By(match.Values | match.Identifiers)
	return found
}

// rename has an export's rows compared under their new names, unless the user says that both are to be kept.
func (d *decision) rename(e *export) {
	newNames := map[uint32]uint32{}
	areAliases := true
	for _, r := range e.renamings {
		newNames[r.stored.Who] = r.given.Who
		areAliases = areAliases && r.isAlias
		if d.Mode == api.Recognise && !r.isAlias {
			d.plan.Question = &Question{Kind: Renamed, Other: e.latest(), Given: r.given, Stored: r.stored}
		}
	}
	d.plan.explain(e.latest(), "it has the rows of %s under another name")
	underOldNames := e.rows.Where(func(r *match.Row) bool { return newNames[r.Who] != 0 })
	if d.Mode == api.Append {
		for r := range underOldNames.All() {
			d.settledStored.Add(r.Number)
		}
		e.renamings = nil
		return
	}
	if !areAliases {
		// Another export may have one of these workouts because the two runners ran together. It stays that export's.
		d.takeBack(underOldNames.Within(coverOf(d.judged)).Where(isClaimed))
	}

	e.relation = sameExport
	e.rows = d.scratch.Map(e.rows, func(r *match.Row) {
		if name := newNames[r.Who]; name != 0 {
			r.Who = name
			r.Facts |= match.Renamed
		}
	})
}

// unchangedOriginal returns the version of which the file is an unchanged copy, or nil. There are two cases. The file
// has the rows of the last one at its own path. Or it has moved to another kiosk's folder, and an alias joins the two
// kiosks. In both, its rows may be stored under another name.
func (d *decision) unchangedOriginal(some exports) *Version {
	for _, e := range some {
		if d.isUnchangedAt(e) {
			return e.overwritten
		}
	}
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

// renameEqualRows gives the file's kiosk or runner to the stored rows that are otherwise equal to the file's. Rows that
// a later version has corrected or taken back stay as they are.
func (d *decision) renameEqualRows(own exports) {
	both := d.compare(d.given, own.rows(), 0)
	pairEqual(d.pairing(both.Criteria, d.given, own.rows(), d.updateRow), both)
}
