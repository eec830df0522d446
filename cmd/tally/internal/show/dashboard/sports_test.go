package dashboard

import (
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

const diaryHeader = "date,runner,type,distance\n"

func partTitles(page *Page) (titles []string) {
	for _, p := range page.Parts {
		titles = append(titles, p.Title)
	}
	return titles
}

func TestTheThreeCommonestSportsStandApart(t *testing.T) {
	file := diaryHeader +
		daily("2026-06-08", "2026-06-11", ",Ada,Run,5000") +
		daily("2026-06-08", "2026-06-10", ",Bo,Ride,40000") +
		daily("2026-06-08", "2026-06-09", ",Bo,Swim,1000") +
		"2026-06-12,Bo,Run,6000\n"
	page := pageOf(t, "diary", file, Options{}, store.Selection{})
	expectEqual(t, "parts", partTitles(page), []string{"Run", "Ride", "Swim"})
	expectEqual(t, "runs", rankingsOf(t, page)["# Runner Workouts Distance"], []string{"1 Ada 4 20.00", "2 Bo 1 6.00"})
	expectEqual(t, "notes", len(page.Notes), 1)

	page = pageOf(t, "diary", file+"2026-06-12,Bo,Walk,900\n", Options{}, store.Selection{})
	expectEqual(t, "with a fourth", partTitles(page), []string{"Run", "Ride", "Swim", "All sports"})

	page = pageOf(t, "diary", file, Options{}, store.Selection{Types: []string{"Run", "Ride"}})
	expectEqual(t, "selected together", partTitles(page), []string{"Workouts"})
}

func TestARestDayIsNotMissingData(t *testing.T) {
	file := diaryHeader + daily("2026-06-01", yesterday, ",Bo,Run,3000") + "2026-06-09,Ada,Run,5000\n"
	ada := store.Selection{Period: "last-week", Runners: []string{"Ada"}}
	page := pageOf(t, "diary", file, Options{SplitBy: "runner"}, ada)
	expectEqual(t, "state", page.Freshness.State, fresh)
	expectEqual(t, "gaps", page.Parts[0].Trend.HasGap, false)
	expectEqual(t, "days", len(page.Parts[0].Trend.Columns), 7)
	expectEqual(t, "notes", page.Parts[0].Totals[0].Notes, []string{"against 0.00 in 1–7 Jun 2026"})
	expectEqual(t, "others", strings.Contains(bodyOf(t, page), "Bo"), false)
}
