// Package reload is the rule for loading again, which docs/reloading.md states. Given a file and
// what earlier loads brought, Decide says which rows to add, change and take back, or what to ask.
// It changes nothing.
//
// The rule is in decide.go, relation.go, reach.go and revise.go. In them "ours" are the file's
// rows and "theirs" the stored ones. The other files compare rows in bounded memory.
package reload

import (
	"cmp"
	"slices"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
)

// Case is a file to decide on.
type Case struct {
	File *Version
	Rows *checked.Rows
	Mode api.Mode
	// Cut is set if the file ends in half a line.
	Cut bool
	// Workouts is set if a row is known by either of its marks.
	Workouts bool
	// Updating is set if the file is of a source in tally.toml, whose key set may have been edited.
	Updating bool
	// Grown, if set, is the version whose bytes the file begins with. They held its rows before the position From.
	Grown *Version
	From  int64
	// Replaces, if set, is the version that the file stands in place of.
	Replaces *Version
}

type decision struct {
	Case
	*Plan
	history History
	// file describes the rows that are to be decided on, and rows holds them.
	file *Version
	rows list
	// stored counts the rows that were read from the table.
	stored uint32
}

// Decide returns the plan for a file. It must be closed.
func Decide(c Case, h History) (*Plan, error) {
	d := &decision{Case: c, Plan: newPlan(c), history: h, file: c.File}
	if err := cmp.Or(d.decide(), d.scratch.err); err != nil {
		d.Close()
		return nil, err
	}
	return d.Plan, nil
}

func (d *decision) decide() error {
	if d.Grown != nil {
		if err := d.takeRest(); err != nil {
			return err
		}
	}
	if d.file.Rows == 0 || d.Mode == api.Again {
		return nil
	}
	near, err := d.nearSources()
	if err != nil || near == nil {
		return err
	}
	if err := d.readFile(); err != nil {
		return err
	}
	sources := d.choose(near)
	if sources == nil || d.Question != nil {
		return nil
	}
	for _, s := range sources {
		d.Sources = append(d.Sources, s.id)
	}
	return d.lastWord(sources)
}

// choose returns the sources that the file is a version of, or asks.
func (d *decision) choose(near []*source) (sources []*source) {
	var doubted []*source
	settled := d.Grown != nil && d.file.Overwrites(d.Grown)
	for _, s := range near {
		r := same
		if !d.isUnchangedAt(s) && (d.Replaces == nil || s.id != d.Replaces.Source) {
			r = d.relationTo(s)
		}
		switch r {
		case same:
			sources, settled = append(sources, s), settled || s.here != nil
		case inDoubt:
			doubted = append(doubted, s)
		}
	}
	switch {
	case settled || doubted == nil || d.Mode == api.Append:
		return sources
	case d.Mode == api.Recognise:
		d.Question = &Question{Kind: InDoubt, Other: doubted[len(doubted)-1].latest()}
	}
	return append(sources, doubted...)
}

// isUnchangedAt reports whether the last file that a source had at the file's path held just its rows.
func (d *decision) isUnchangedAt(s *source) bool {
	return s.here != nil && s.here.RowsDigest == d.file.RowsDigest && d.Replaces == nil
}

// lastWord gives the newer version the last word on its span: the one at the same path, or else the one that ends later.
func (d *decision) lastWord(sources []*source) error {
	versions, earlier := versionsOf(sources), lastAtPath(sources)
	isCopy := func(v *Version) bool { return v.RowsDigest == d.file.RowsDigest }
	if slices.ContainsFunc(sources, d.isUnchangedAt) || earlier == nil && slices.ContainsFunc(versions, isCopy) {
		d.leaveOut(d.rows)
		return nil
	}
	newer := slices.DeleteFunc(slices.Clone(versions), func(v *Version) bool { return earlier != nil || v.Last.Day() <= d.file.Last.Day() })
	outdated := d.cover(newer...)
	stands := func(r *Row) bool { return !outdated.has(r) }

	d.revise(d.rows.where(stands), d.reach(sources, earlier).where(stands), versions, earlier)
	if len(newer) > 0 {
		d.yield(d.rows.within(outdated), rowsOfSources(sources).within(outdated), newer[len(newer)-1])
	}
	if d.Question != nil || earlier == nil {
		return nil
	}
	return d.askOfMendedDate(earlier)
}

// yield leaves out the rows on which a newer version has the last word, and asks if that lacks any.
func (d *decision) yield(ours, theirs list, newer *Version) {
	p := d.compare(ours, theirs, false).pairing(ours, theirs)
	p.use = func(our, _ *Row) { d.keep(our) }
	p.by(everyDay, values|marks)
	if d.Workouts {
		p.by(everyDay, who|marks)
	}
	d.Outdated = p.ours.count()
	if d.Outdated > 0 && d.Mode == api.Recognise {
		d.Question = &Question{Kind: OlderHasMore, Other: newer}
	}
	d.New = append(p.ours.first(shown), d.New...)
	if d.Mode == api.Merge {
		p.by(everyDay, d.sameRow())
	} else {
		d.leaveOut(p.ours)
	}
}

// askOfMendedDate asks if a row or two, dated over a week before the file's start, have left an
// unsorted file. Either a window has moved, or their dates were mistyped and have been mended.
func (d *decision) askOfMendedDate(earlier *Version) error {
	weekBefore := dayBefore(d.file.First.Day(), 8)
	if earlier.InOrder || d.Mode != api.Recognise || d.Cut || d.Replaces != nil || d.file.First == 0 || earlier.First.Day() > weekBefore {
		return nil
	}
	span := Span{First: earlier.First, Last: Moment(weekBefore)*10000 + endOfDay}
	versions, err := d.history.Of(earlier.Source, span)
	if err != nil {
		return err
	}
	var left []Row
	for r, err := range d.history.Rows(versions, span) {
		if err != nil || len(left) == 2 {
			return err
		}
		left = append(left, *r)
	}
	if left != nil {
		d.Question = &Question{Kind: MendedDate, Other: earlier}
	}
	return nil
}

func (d *decision) readFile() error {
	rows := d.scratch.newPile()
	for r, err := range rowsOf(d.Rows, d.From) {
		if err != nil {
			return err
		}
		r.number = uint32(r.ID)
		rows.add(r)
	}
	d.rows = listOf(rows)
	return nil
}

func (d *decision) cover(versions ...*Version) cover {
	if d.Workouts {
		return newCover(startSlack, versions...)
	}
	return newCover(0, versions...)
}

func versionsOf(sources []*source) (versions []*Version) {
	for _, s := range sources {
		versions = append(versions, s.versions...)
	}
	slices.SortFunc(versions, func(a, b *Version) int { return cmp.Compare(a.ID, b.ID) })
	return versions
}

// lastAtPath returns the latest version that the file overwrites, or nil.
func lastAtPath(sources []*source) (last *Version) {
	for _, s := range sources {
		if s.here != nil && (last == nil || s.here.ID > last.ID) {
			last = s.here
		}
	}
	return last
}

func everyDay(cell.Day) bool { return true }

func dayBefore(day cell.Day, days int) cell.Day {
	t, _ := time.Parse(time.DateOnly, day.String())
	return cell.ISODay(t.AddDate(0, 0, -days).AppendFormat(nil, time.DateOnly))
}
