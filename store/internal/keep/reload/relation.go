package reload

import (
	"slices"

	"github.com/tally/tally/store/api"
)

// This file answers "Whose version is it?" in docs/reloading.md.

type relation int

const (
	other relation = iota
	inDoubt
	same
)

// enough is the fewest equal rows that are more than chance.
const enough = 5

// relationTo compares the file with a source over the span that both cover, and the kiosks or runners that both have.
func (d *decision) relationTo(s *source) relation {
	ours, theirs := d.rows.within(d.cover(s.versions...)), listOf(s.rows).within(d.cover(d.file))
	names := sharedNames(ours, theirs)
	if s.here == nil && len(names) > 0 {
		ours, theirs = ours.where(names.have), theirs.where(names.have)
	}
	c := d.compare(ours, theirs, len(names) == 0)
	equal := c.equalRows()
	latest, here := s.latest(), s.here != nil

	switch {
	case c.renamed:
		beganAlike := latest.FirstRow == d.file.FirstRow || latest.IsUpgraded()
		relabelled := d.Updating && d.file.HasPathOf(latest) && d.file.Name == latest.Name
		return when(c.isMost(equal) && (here && c.marks != 0 || relabelled || beganAlike && d.history.IsGone(latest)), inDoubt)
	case d.Workouts && c.marks != 0:
		return when(c.mostAgreeIn(who|marks), same)
	case c.marks == marks && c.mostAgreeIn(who|what|marks):
		return same
	case c.marks == marks:
		return when(here && c.mostAgreeIn(who|marks), inDoubt)
	case c.isMost(equal) && equal >= enough:
		return same
	case d.isToldApartFrom(s):
		return other
	case c.isMost(equal) && equal == c.stored && d.couldBeSmallVersion(s, ours):
		return same
	case d.file.Last == 0:
		// One equal row is chance.
		shared := c.common(ours, theirs, values|c.marks)
		return when(here || shared > 1 && c.isMost(shared), inDoubt)
	case c.marks != 0:
		return when(c.mostAgreeIn(who|marks), inDoubt)
	case here:
		return when(c.common(ours, theirs, who) > 0, inDoubt)
	case c.unshared != 0 && d.file.Rows < enough && !latest.IsUpgraded():
		// A few rows in another layout are another till's, unless one is equal.
		return when(c.common(ours, theirs, values) > 0, inDoubt)
	}
	return when(c.common(ours, theirs, who|what) > 0, inDoubt)
}

func when(condition bool, r relation) relation {
	if condition {
		return r
	}
	return other
}

// couldBeSmallVersion reports whether a few equal rows will do, given that they are all that the source has there.
func (d *decision) couldBeSmallVersion(s *source, ours list) bool {
	few := ours.first(enough)
	severalDays := slices.ContainsFunc(few, func(r Row) bool { return r.Day != few[0].Day })
	isCopy := s.latest().RowsDigest == d.file.RowsDigest && d.Mode != api.Append
	return s.here != nil || severalDays || isCopy || d.history.HasMoved(s.latest())
}

// isToldApartFrom reports whether the user's flags say that the file is not of a source.
func (d *decision) isToldApartFrom(s *source) bool {
	return s.here == nil && !slices.ContainsFunc(s.versions, func(v *Version) bool { return !d.file.IsToldApartFrom(v) })
}

// names is a set of kiosks or runners.
type names map[uint32]bool

func (n names) have(r *Row) bool { return n[r.Who] }

func sharedNames(ours, theirs list) names {
	stored, shared := names{}, names{}
	for r := range theirs.all() {
		stored[r.Who] = true
	}
	for r := range ours.all() {
		if stored[r.Who] {
			shared[r.Who] = true
		}
	}
	return shared
}

// comparison is two lists, and how they can be compared.
type comparison struct {
	lens
	ours, theirs list
	// given and stored count them.
	given, stored int64
	// marks are those that most rows of both have, and that are not spoilt. Only one list has those that are unshared.
	marks, unshared parts
	renamed         bool
}

func (d *decision) compare(ours, theirs list, renamed bool) comparison {
	c := comparison{lens: lens{workouts: d.Workouts}, ours: ours, theirs: theirs, renamed: renamed}
	var ourMarks, theirMarks parts
	c.given, ourMarks = usualMarks(ours)
	c.stored, theirMarks = usualMarks(theirs)
	c.marks, c.unshared = ourMarks&theirMarks, ourMarks^theirMarks
	if renamed {
		c.ignored = who
	}
	if d.file.IsLog {
		// The digest holds the time, and another zone must not hide that.
		c.ignored |= clock
	}
	if c.marks != marks || d.file.IsLog || d.Workouts {
		return c
	}
	// A spreadsheet may have spoilt one of the two.
	for _, spoilt := range []parts{0, ref, clock} {
		trial := c
		trial.ignored, trial.marks = c.ignored|spoilt, marks&^spoilt
		if equal := trial.equalRows(); equal >= enough && c.isMost(equal) {
			return trial
		}
	}
	return c
}

// usualMarks counts some rows, and returns the marks that at least half of them have.
func usualMarks(l list) (rows int64, usual parts) {
	var clocks, refs int64
	for r := range l.all() {
		rows, clocks, refs = rows+1, clocks+int64(r.Marks&clock/clock), refs+int64(r.Marks&ref/ref)
	}
	if 2*clocks >= max(rows, 1) {
		usual |= clock
	}
	if 2*refs >= max(rows, 1) {
		usual |= ref
	}
	return rows, usual
}

func (c comparison) isMost(rows int64) bool { return 2*rows > min(c.given, c.stored) }

func (c comparison) mostAgreeIn(p parts) bool { return c.isMost(c.common(c.ours, c.theirs, p)) }

func (c comparison) equalRows() int64 {
	if c.marks == 0 {
		return c.inPlace(c.ours, c.theirs)
	}
	return c.common(c.ours, c.theirs, values|marks)
}
