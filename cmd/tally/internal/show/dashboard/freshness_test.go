package dashboard

import (
	"fmt"
	"testing"

	"github.com/tally/tally/store"
)

func TestFreshness(t *testing.T) {
	failed := []SourceStatus{
		{Table: "sales", Standings: []store.Standing{{Source: "tills", State: store.StateFailed, Refused: 1}}},
	}
	for _, c := range []struct {
		last, period string
		sources      []SourceStatus
		want         string
	}{
		{last: "2026-06-14", want: "fresh: The data is up to date"},
		{last: "2026-06-14", sources: failed, want: "stale: Some data may be missing"},
		{last: "2026-06-13", want: "unsure: The latest sales are 2 days old"},
		{last: "2026-06-08", want: "unsure: The latest sales are 7 days old"},
		{last: "2026-06-07", want: "stale: The latest sales are 8 days old"},
		{last: "2026-06-01", period: "this-month", want: "stale: The latest sales are 14 days old"},
		{last: "2026-06-01", period: "last-month", want: "fresh: The data reaches the end of the period"},
	} {
		got := tenADay(t, "2026-05-01", c.last, Options{Sources: c.sources}, c.period).Freshness
		expectEqual(t, c.last+" "+c.period, string(got.State)+": "+got.Headline, c.want)
	}
}

func TestAMistypedYearIsNoSignOfLife(t *testing.T) {
	file := salesHeader + "2026-06-01,Park,Mint,1,\n2062-06-02,Park,Mint,1,\n"
	expectEqual(t, "state", pageOf(t, "sales", file, Options{}, store.Selection{}).Freshness.State, stale)
}

func TestAKiosksOwnPageKnowsOfItsMissingDays(t *testing.T) {
	for kiosk, want := range map[string][]string{"Pier": {"Pier reported on 4 of 7 days"}, "Park": nil} {
		selection := store.Selection{Period: "last-week", Kiosks: []string{kiosk}}
		page := pageOf(t, "sales", twoWeeks, Options{Title: "Gelato", SplitBy: "kiosk"}, selection)
		expectEqual(t, "title", page.Title, "Gelato: "+kiosk)
		expectEqual(t, "warnings for "+kiosk, page.Freshness.Warnings, want)
	}
}

func TestAKioskThatStoppedIsNamedUntilItHasClosed(t *testing.T) {
	for _, c := range []struct {
		last, period string
		want         []string
	}{
		{"2026-06-07", "last-week", []string{"Pier reported on 0 of 7 days"}},
		{"2026-05-31", "last-week", nil},
		{"2026-06-07", "", []string{"Pier reported on 23 of the last 30 days"}},
	} {
		file := salesHeader +
			daily("2026-01-01", yesterday, ",Park,Mint,1,2.00") +
			daily("2026-01-01", c.last, ",Pier,Mint,1,2.00")
		page := pageOf(t, "sales", file, Options{}, store.Selection{Period: c.period})
		expectEqual(t, c.last+" "+c.period, page.Freshness.Warnings, c.want)
	}
}

func TestUpToThreeKiosksThatLackDaysAreNamed(t *testing.T) {
	for kiosks, want := range map[int][]string{
		3: {"k0 reported on 1 of 7 days", "k1 reported on 1 of 7 days", "k2 reported on 1 of 7 days"},
		4: {"4 kiosks reported on fewer days than usual"},
	} {
		file := salesHeader + daily("2026-06-01", yesterday, ",Park,Mint,1,")
		for i := range kiosks {
			file += daily("2026-06-01", "2026-06-08", fmt.Sprintf(",k%d,Mint,1,", i))
		}
		expectEqual(t, "warnings", pageOf(t, "sales", file, Options{}, lastWeek).Freshness.Warnings, want)
	}
}
