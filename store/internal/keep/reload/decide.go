package reload

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// Case is a file to decide on.
type Case struct {
	Table *tables.Table
	File  *Version
	Rows  *checked.Rows
	// Voids are the rows that the file marks as void, or nil. Those before the position VoidsFrom are known.
	Voids     *checked.Rows
	VoidsFrom int64
	Mode      api.Mode
	// Cut is set if the file ends in half a line.
	Cut bool
	// Updating is set if the file is of a source in tally.toml. If its Scope has changed, the user has then edited that
	// source.
	Updating bool
	// Sheets holds the keys of all the sheets that a pattern chose, if the file is one of them.
	Sheets map[string]bool
	// Grown, if set, is the version whose bytes the file begins with. They held its rows before the position From.
	Grown *Version
	From  int64
	// Replaces, if set, is the version that the file stands in place of.
	Replaces *Version
}

// decision is one call of Decide.
type decision struct {
	Case
	history History
	plan    *Plan
	scratch match.Scratch

	// setAside is Grown, if the rows that it held are left out of the decision.
	setAside *Version
	// given are the rows to decide on, and judged is File narrowed to those. They are all the file's rows or, if some
	// were set aside, those that it has gained.
	given  match.List
	judged *Version
	// voids are the rows that the file marks as void, unless it also has the same sale unvoided. voidLines are those of
	// them that have a receipt on which no unvoided row has their flavor, in any quantity.
	voids, voidLines match.List

	// settledGiven and settledStored hold the rows whose fate is decided.
	settledGiven, settledStored match.Set
	// storedRead counts the rows that have been read from the table, to number them.
	storedRead uint32
	// versionOf has the versions that those rows came from, by the ids of their loads.
	versionOf map[int32]*Version
	// sports gives each type of workout the sport that it counts as.
	sports map[uint32]uint32
	// aliases is nil if no kiosk or runner has one.
	aliases aliases
	// otherNames has, for each name of a runner who has several, the others.
	otherNames map[uint32][]uint32
	// rescaling notes whether the workouts that are paired seem to be in another unit.
	rescaling rescaling
}

// Decide returns the plan for a file. It must be closed.
func Decide(c Case, h History) (*Plan, error) {
	plan := &Plan{Added: c.Rows.Count, Anew: c.Replaces != nil}
	d := &decision{Case: c, history: h, plan: plan, judged: c.File, versionOf: map[int32]*Version{}}
	defer d.scratch.Close()
	if err := cmp.Or(d.decide(), d.scratch.Err(), plan.changes.err); err != nil {
		plan.Close()
		return nil, err
	}
	return plan, nil
}

func (d *decision) decide() error {
	if d.Mode == api.Again {
		d.plan.explain(nil, "every row is added, as --again asks")
		return nil
	}
	if d.Replaces != nil {
		d.plan.explain(d.Replaces, "it stands in place of %s")
	}
	if d.Grown != nil {
		if err := d.setAsideKnownRows(); err != nil || d.plan.Question != nil {
			return err
		}
	}
	if err := d.readAliases(); err != nil {
		return err
	}
	near, err := d.nearExports()
	if err != nil || near == nil {
		return err
	}

	if d.Table == tables.Diary {
		d.sports, err = d.history.CountsAs(tables.What)
		if err != nil {
			return err
		}
	}
	d.findVoidedRows(near)
	d.judgeAll(near)
	d.followRenamings(near)
	if d.plan.Question != nil {
		return nil
	}
	d.settleDoubts(near)
	if d.plan.Question != nil {
		return nil
	}
	d.takeBackVoidedRows(near)
	return d.compareRows(near)
}

// compareRows holds the file's rows against those of its own exports, and of the others that may share some.
func (d *decision) compareRows(near exports) error {
	own := near.that(sameExport)
	for _, e := range own {
		d.plan.Exports = append(d.plan.Exports, e.id)
	}
	slices.Sort(d.plan.Exports)
	d.plan.Exports = slices.Compact(d.plan.Exports)

	others, err := d.newSharing(near)
	if err != nil {
		return err
	}
	if own != nil && d.judged.Rows > 0 {
		if err := d.giveLastWord(own, others); err != nil {
			return err
		}
	}
	others.share(d.given)
	d.askOfUnit()
	return nil
}

// giveLastWord compares the file with its own exports. Where they differ, the newer version is right about its span.
// That is the file if it overwrites a version, and otherwise whichever ends later.
func (d *decision) giveLastWord(own exports, others *sharing) error {
	overwritten := own.lastOverwritten()
	if original := cmp.Or(d.unchangedOriginal(own), d.originalOfCopy(own)); original != nil {
		d.plan.explain(original, "it has just the rows of %s")
		if own.haveRenamings() {
			d.renameEqualRows(own)
		}
		d.leaveOut(d.given)
		return nil
	}

	// A version that ends later on the same day is newer only if one of those later sales still stands, since the file
	// may have marked them as void.
	onLastDay := own.rows().On(d.judged.Last.Day()).Where(d.isOpenStored)
	hasLaterSale := d.Table == tables.Sales && onLastDay.Any(d.isAfterFile)
	var newer []*Version
	for _, v := range own.versions() {
		endsLater := v.Last.Day() > d.judged.Last.Day() || (v.Last > d.judged.Last && hasLaterSale)
		if overwritten == nil && endsLater {
			newer = append(newer, v)
		}
	}
	outdated := coverOf(newer...)
	stands := func(r *match.Row) bool { return !outdated.Has(r) }
	d.revise(d.given.Where(stands), d.reach(own).Where(stands), own, others)
	if newer != nil {
		d.yieldTo(newer[len(newer)-1], d.given.Within(outdated), own.rows().Within(outdated))
	}
	if d.plan.Question != nil || overwritten == nil {
		return nil
	}
	return d.askOfMendedDate(overwritten)
}

// isAfterFile reports whether a row is later than all of the file's.
func (d *decision) isAfterFile(r *match.Row) bool { return r.Span().First > d.judged.Last }

// originalOfCopy returns the version that has just the file's rows, or nil. Two such files are no copies: one that
// undoes a correction at its own path, and one that gives rows their old name back.
func (d *decision) originalOfCopy(own exports) *Version {
	undoesCorrection := own.hadFilesPath() && !d.isOlderWindow(own.lastOverwritten())
	if undoesCorrection || own.haveRenamings() {
		return nil
	}
	for _, v := range own.versions() {
		if v.RowsDigest == d.judged.RowsDigest {
			return v
		}
	}
	return nil
}

// isOlderWindow reports whether the file both starts and ends on an earlier day than the version that it overwrites.
func (d *decision) isOlderWindow(overwritten *Version) bool {
	f := d.judged
	isEarlier := f.First.Day() < overwritten.First.Day() && f.Last.Day() < overwritten.Last.Day()
	return d.Replaces == nil && f.HasDates() && isEarlier
}

// isUnchangedAt reports whether the last file that an export had at the file's path held just its rows.
func (d *decision) isUnchangedAt(e *export) bool {
	return e.overwritten != nil && e.overwritten.RowsDigest == d.judged.RowsDigest && d.Replaces == nil
}

// pairing returns a pairing of the given and stored rows whose fate is still open. Both rows of each pair count as
// settled from then on, and are handed to onPair.
func (d *decision) pairing(
	c match.Criteria, given, stored match.List, onPair func(given, stored *match.Row),
) *match.Pairing {
	p := c.Pairing(given.Where(d.isOpenGiven), stored.Where(d.isOpenStored))
	p.OnPair = func(given, stored *match.Row) {
		d.settledGiven.Add(given.Number)
		d.settledStored.Add(stored.Number)
		onPair(given, stored)
	}
	return p
}

func (d *decision) isOpenGiven(r *match.Row) bool { return !d.settledGiven.Has(r.Number) }

func (d *decision) isOpenStored(r *match.Row) bool { return !d.settledStored.Has(r.Number) }

// leaveOut counts some of the file's rows as already loaded, unless their fate is settled.
func (d *decision) leaveOut(given match.List) {
	for r := range given.Where(d.isOpenGiven).All() {
		d.settledGiven.Add(r.Number)
		d.plan.know(r)
	}
}

// takeBack has the plan take back some stored rows, which settles them.
func (d *decision) takeBack(stored match.List) {
	for r := range stored.All() {
		d.settledStored.Add(r.Number)
		d.plan.takeBack(r)
	}
}

// coverOf returns the time that some versions cover.
func coverOf(versions ...*Version) match.Cover {
	var spans []match.Span
	for _, v := range versions {
		spans = append(spans, v.Span)
	}
	return match.NewCover(spans...)
}
