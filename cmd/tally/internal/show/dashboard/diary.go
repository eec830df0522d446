package dashboard

import (
	"cmp"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

func addDiaryRankings(r *rankings) error {
	if err := addLeaderboard(r); err != nil {
		return err
	}
	if err := addAboveAverage(r); err != nil {
		return err
	}
	return addPace(r)
}

func addLeaderboard(r *rankings) error {
	c, err := r.read("leaderboard", r.history.measure)
	if err != nil {
		return err
	}
	c.drop("average")
	r.add(c)
	return nil
}

// addAboveAverage puts the highest average first, and leaves out the columns that the leaderboard has.
func addAboveAverage(r *rankings) error {
	c, err := r.read(store.AboveAverage, r.history.measure)
	if err != nil {
		return err
	}
	c.drop("workouts")
	c.drop("distance")
	slices.SortStableFunc(c.rows, func(a, b []show.Cell) int {
		return cmp.Compare(c.cell(b, "average").Float(), c.cell(a, "average").Float())
	})
	r.add(c)
	return nil
}

// addPace shows one type, unless several were selected. A ride's pace is no match for a run's.
func addPace(r *rankings) error {
	c, err := r.read("pace", r.history.measure)
	if err != nil {
		return err
	}
	c.drop("seconds")
	c.report.Figure = ""
	c.report.Title = "Pace per km"
	if r.history.measure.unit == "mi" {
		c.report.Title = "Pace per mile"
	}
	for _, row := range c.rows {
		// A pace such as 4:30 is text, but should be aligned as a figure.
		c.cell(row, "pace").Kind = show.Number
	}
	if len(r.selection.Types) <= 1 {
		kept := commonestType(c)
		c.rows = slices.DeleteFunc(c.rows, func(row []show.Cell) bool { return c.cell(row, "type").Text != kept })
		c.report.Title += ": " + kept
		c.drop("type")
	}
	r.add(c)
	return nil
}

// commonestType returns the type that has most workouts in the report pace.
func commonestType(pace *card) string {
	workouts := map[string]float64{}
	commonest := ""
	for _, row := range pace.rows {
		name := pace.cell(row, "type").Text
		workouts[name] += pace.cell(row, "workouts").Float()
		if workouts[name] > workouts[commonest] {
			commonest = name
		}
	}
	return commonest
}
