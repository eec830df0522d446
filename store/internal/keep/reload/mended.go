package reload

import (
	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file asks about a row or two that have left the start of a file. Either a window has moved on, or their dates
// were mistyped and have been mended, and they would then count twice.

const (
	// farDays is how long before the rest of a file a row must be dated to look mistyped. It is one day more than a
	// weekly export moves on by.
	farDays = 8
	// wrongYearDays is how long before the rest a row must be dated to look as if it had the wrong year.
	wrongYearDays = 300
)

// askOfMendedDate takes the version that the file overwrites.
func (d *decision) askOfMendedDate(overwritten *Version) error {
	isAnswered := d.Mode != api.Recognise || d.Replaces != nil
	if isAnswered || d.Cut || !d.judged.HasDates() || !overwritten.HasDates() {
		return nil
	}
	if err := d.askOfStrayRows(overwritten); err != nil {
		return err
	}
	return d.askOfMovedWorkout(overwritten)
}

// askOfStrayRows asks if the rows were dated far before the rest of an unsorted file.
func (d *decision) askOfStrayRows(overwritten *Version) error {
	lastFarDay := match.AddDays(d.judged.First.Day(), -farDays)
	if overwritten.InOrder || overwritten.First.Day() > lastFarDay {
		return nil
	}
	left, err := d.fewRowsOf(overwritten, match.Span{First: overwritten.First, Last: match.EndOf(lastFarDay)})
	if left != nil {
		d.plan.explain(overwritten, "%s was not in order of date, and had a row or two over a week before this file")
		d.plan.Question = &Question{Kind: MendedDate, Other: overwritten}
	}
	return err
}

// askOfMovedWorkout asks if a sheet's earliest workout seems to stand in it still, under another date. A runner may
// well run the same distance again, so the new date must be among the old ones, or about a year later.
func (d *decision) askOfMovedWorkout(overwritten *Version) error {
	firstDay := overwritten.First.Day()
	hasOnlyLostFirstRows := firstDay < d.judged.First.Day() && d.plan.Known+strayRows >= overwritten.Rows
	if d.Table != tables.Diary || overwritten.Identifiers != 0 || !hasOnlyLostFirstRows {
		return nil
	}
	left, err := d.fewRowsOf(overwritten, match.Span{First: overwritten.First, Last: match.EndOf(firstDay)})
	hadWrongYear := match.AddDays(firstDay, wrongYearDays) < d.judged.First.Day()
	for _, old := range left {
		isMended := func(r *match.Row) bool {
			isSameWorkout := r.Who == old.Who && r.What == old.What && r.Amount == old.Amount
			return isSameWorkout && (hadWrongYear || r.Day <= overwritten.Last.Day())
		}
		if d.given.Where(d.isOpenGiven).Any(isMended) {
			d.plan.explain(overwritten, "the earliest workout of %s has gone, and an equal one has come on another day")
			d.plan.Question = &Question{Kind: MendedDate, Other: overwritten}
			break
		}
	}
	return err
}

// fewRowsOf returns the rows that a version's export has on the days of a span, or nil if they are more than strayRows.
func (d *decision) fewRowsOf(v *Version, span match.Span) (rows []match.Row, err error) {
	for r, err := range d.rowsOfExport(v.Export, span) {
		if err != nil || len(rows) == strayRows {
			return nil, err
		}
		rows = append(rows, *r)
	}
	return rows, nil
}
