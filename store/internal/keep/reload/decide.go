package reload

import (
	"cmp"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/match"
)

// Case is a file to decide on.
type Case struct {
	File *Version
	Rows *checked.Rows
	Mode api.Mode
	// Cut is set if the file ends in half a line.
	Cut bool
	// Workouts is set if its rows are a diary's.
	Workouts bool
	// Updating is set if the file is of a source in tally.toml, whose key set may have been edited.
	Updating bool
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
	// given are the rows to decide on, and file describes them. They are all the file's, unless it has grown.
	given match.List
	file  *Version
	// storedRead counts the rows that have been read from the table, to number them.
	storedRead uint32
}

// Decide returns the plan for a file. It must be closed.
func Decide(c Case, h History) (*Plan, error) {
	d := &decision{Case: c, history: h, plan: &Plan{Added: c.Rows.Count}, file: c.File}
	defer d.scratch.Close()
	if err := cmp.Or(d.decide(), d.scratch.Err(), d.plan.changes.err); err != nil {
		d.plan.Close()
		return nil, err
	}
	return d.plan, nil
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
		if err := d.setAsideKnownRows(); err != nil {
			return err
		}
	}
	if d.file.Rows == 0 {
		return nil
	}
	near, err := d.nearExports()
	if err != nil {
		return err
	}
	if near == nil {
		d.plan.explain(nil, "no other file has rows that these could repeat")
		return nil
	}
	d.given, err = d.scratch.Collect(match.RowsOf(d.Rows, d.From))
	if err != nil {
		return err
	}
	own := d.chooseExports(near)
	if own == nil || d.plan.Question != nil {
		return nil
	}
	for _, e := range own {
		d.plan.Exports = append(d.plan.Exports, e.id)
	}
	return d.giveLastWord(own)
}

// chooseExports returns the exports that the file is a version of, or asks.
func (d *decision) chooseExports(near exports) (own exports) {
	var doubted exports
	// A file that continues the one at its own path is that export, whatever others it resembles.
	isSettled := d.Grown != nil && d.file.Overwrites(d.Grown)
	for _, e := range near {
		v := d.judge(e)
		d.plan.explain(e.latest(), v.String())
		switch v.relation {
		case sameExport:
			own = append(own, e)
			isSettled = isSettled || e.overwritten != nil
		case inDoubt:
			doubted = append(doubted, e)
		}
	}
	if isSettled || doubted == nil || d.Mode == api.Append {
		return own
	}
	if d.Mode == api.Recognise {
		d.plan.Question = &Question{Kind: InDoubt, Other: doubted[len(doubted)-1].latest()}
	}
	return append(own, doubted...)
}

// giveLastWord gives the newer version the last word on its span.
// That is the file if it overwrites a version, and otherwise whichever ends later.
func (d *decision) giveLastWord(own exports) error {
	overwritten := own.lastOverwritten()
	if original := d.originalOfCopy(own); original != nil {
		d.plan.explain(original, "it has just the rows of %s, so nothing changes")
		d.plan.leaveOut(d.given)
		return nil
	}

	var newer []*Version
	for _, v := range own.versions() {
		if overwritten == nil && v.Last.Day() > d.file.Last.Day() {
			newer = append(newer, v)
		}
	}
	outdated := d.cover(newer...)
	stands := func(r *match.Row) bool { return !outdated.Has(r) }
	d.revise(d.given.Where(stands), d.reach(own).Where(stands), own)
	if newer != nil {
		d.yieldTo(newer[len(newer)-1], d.given.Within(outdated), own.rows().Within(outdated))
	}
	if d.plan.Question != nil || overwritten == nil {
		return nil
	}
	return d.askOfMendedDate(overwritten)
}

// originalOfCopy returns the version that has just the file's rows, or nil. A file that
// goes back to an older version at its own path is no copy: it has the last word.
func (d *decision) originalOfCopy(own exports) *Version {
	for _, e := range own {
		if d.isUnchangedAt(e) {
			return e.overwritten
		}
	}
	if own.lastOverwritten() != nil {
		return nil
	}
	for _, v := range own.versions() {
		if v.RowsDigest == d.file.RowsDigest {
			return v
		}
	}
	return nil
}

// isUnchangedAt reports whether the last file that an export had at the file's path held just its rows.
func (d *decision) isUnchangedAt(e *export) bool {
	return e.overwritten != nil && e.overwritten.RowsDigest == d.file.RowsDigest && d.Replaces == nil
}

// cover returns the time that some versions cover.
func (d *decision) cover(versions ...*Version) match.Cover {
	var spans []match.Span
	for _, v := range versions {
		spans = append(spans, v.Span)
	}
	if d.Workouts {
		return match.NewCover(match.StartSlack, spans...)
	}
	return match.NewCover(0, spans...)
}
