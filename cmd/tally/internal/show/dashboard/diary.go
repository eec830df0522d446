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
	if err := addPace(r); err != nil {
		return err
	}
	return r.addCategories("leaderboard", r.history.measure, "runner", "Teams")
}

func addLeaderboard(r *rankings) error {
	c, err := r.read("leaderboard", r.history.measure)
	if err != nil {
		return err
	}
	c.drop("average")
	// A lone selected runner would seem to lead the club.
	if r.selection.Runners != nil && len(c.rows) == 1 {
		c.drop("rank")
		c.report.Title = r.history.measure.withUnit("Workouts")
	}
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

// addPace names the type in the title, if there is only one.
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
	isOfFirstType := func(row []show.Cell) bool { return c.cell(row, "type").Text == c.cell(c.rows[0], "type").Text }
	if c.rows != nil && isOfFirstType(c.rows[len(c.rows)-1]) {
		c.report.Title += ": " + c.cell(c.rows[0], "type").Text
		c.drop("type")
	}
	r.add(c)
	return nil
}
