package dashboard

import (
	"slices"

	"github.com/tally/tally/store"
)

// mostSportsApart is how many sports get a part each. The others are only in the list of them all.
const mostSportsApart = 3

var sportsReport = store.ParseReport("sports", `-- title: Workouts by sport
-- subject: type
-- metres: distance
SELECT type, sum(workouts) AS workouts, sum(distance) AS distance
FROM selected_diary
JOIN selected_types USING (type)
GROUP BY key
HAVING sum(workouts) > 0
ORDER BY 2 DESC, key`)

// addSports adds a part for each of the commonest sports, since a ride must not lift a runner. Sports that the user has
// selected count together. whole is the history of them all.
func (b *builder) addSports(l log, whole *history) error {
	if b.selection.Types != nil {
		return b.addPart(l, whole, b.selection)
	}
	uncompared := b.selection
	uncompared.Compare = ""
	sports, _, err := b.cards.read(sportsReport, uncompared)
	if err != nil {
		return err
	}
	if len(sports.rows) < 2 {
		return b.addPart(l, whole, b.selection)
	}
	for _, row := range sports.rows[:min(len(sports.rows), mostSportsApart)] {
		if err := b.addSport(l, sports.cell(row, "type").Text); err != nil {
			return err
		}
	}
	if len(sports.rows) > mostSportsApart {
		sports.report.Title = whole.measure.withUnit(sports.report.Title)
		p := &part{Title: "All sports", Scope: whole.heading()}
		(&rankings{selection: b.selection, part: p}).add(sports)
		b.page.Parts = append(b.page.Parts, p)
	}
	return nil
}

func (b *builder) addSport(l log, sport string) error {
	selection := b.selection
	selection.Types = []string{sport}
	if slices.Contains(selection.Rollup, "type") {
		selection.Types = []string{"@" + sport}
	}
	l.title = sport
	h, err := readHistory(b.database, l, selection, b.options.Currency)
	if err != nil {
		return err
	}
	return b.addPart(l, h, selection)
}
