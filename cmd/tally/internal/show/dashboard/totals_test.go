package dashboard

import (
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

func TestComparesLikeWithLike(t *testing.T) {
	for _, c := range []struct {
		data                 dayRange
		period, change, note string
	}{
		{dayRange{"2026-01-01", "2026-06-15"}, "", "no change", "against 300 in 16 Apr – 15 May 2026"},
		{dayRange{"2026-05-25", "2026-06-10"}, "", "no change", "against 70 in 28 May – 3 Jun 2026"},
		{dayRange{"2026-06-10", "2026-06-10"}, "", "", "Too few days"},
		{dayRange{"2026-01-01", "2026-06-12"}, "this-month", "no change", "against 120 in 1–12 May 2026"},
		{dayRange{"2026-01-01", "2026-06-12"}, "last-month", "3.3%", "against 300 in 1–30 Apr 2026"},
		{dayRange{"2026-05-01", "2026-06-12"}, "last-month", "", "1–30 Apr 2026 has no data"},
		{dayRange{"2026-04-20", "2026-06-12"}, "last-month", "", "the data begins on 20 Apr 2026"},
	} {
		totals := tenADay(t, c.data.since, c.data.until, Options{}, c.period).Parts[0].Totals
		if len(totals) != 1 {
			t.Fatalf("%+v: %+v", c, totals)
		}
		if totals[0].Change != c.change || !strings.Contains(totals[0].Notes[0], c.note) {
			t.Errorf("%+v: %+v", c, totals)
		}
	}
}

func TestDataMayBeginATenthIntoTheEarlierDays(t *testing.T) {
	// The 90 days before these start on 1 December.
	ninetyDays := store.Selection{Since: "2026-03-01", Until: "2026-05-29"}
	for firstDate, want := range map[string]string{
		"2025-12-10": "against 810 in 1 Dec 2025 – 28 Feb 2026",
		"2025-12-11": "Not compared with 1 Dec 2025 – 28 Feb 2026: the data begins on 11 Dec 2025.",
	} {
		file := salesHeader + daily(firstDate, yesterday, ",Park,Mint,10,")
		totals := pageOf(t, "sales", file, Options{}, ninetyDays).Parts[0].Totals
		expectEqual(t, "from "+firstDate, totals[0].Notes, []string{want})
	}
}

func TestRevenueThatIsTooLowSaysSo(t *testing.T) {
	file := salesHeader +
		daily("2026-06-01", "2026-06-10", ",Park,Mint,1,") +
		daily("2026-06-11", "2026-06-14", ",Park,Mint,1,2.50")
	sales := pageOf(t, "sales", file, Options{}, lastWeek).Parts[0]
	expectEqual(t, "amount", sales.Totals[0].Amount, "10.00")
	expectEqual(t, "warning", sales.Totals[0].Warning, "No revenue in 3 of 7 rows")
	expectEqual(t, "change", sales.Totals[0].Change, "")
	expectEqual(t, "trend", sales.Trend.Title, "Scoops by day")
}

func TestATenthOfTheRowsMayLackRevenue(t *testing.T) {
	for without, want := range map[int64]bool{10: true, 11: false} {
		if got := nearlyAllHaveRevenue(store.Sums{Rows: 100, Unpriced: without}); got != want {
			t.Errorf("with %d of 100 rows without revenue: %v", without, got)
		}
	}
}

func TestAChangeHasAboutTwoDigits(t *testing.T) {
	for change, want := range map[float64]string{9: "<0.1%", 10: "0.1%", -994: "9.9%", 995: "10%", 123_400: "1,234%"} {
		if got := percent(change, 10_000); got != want {
			t.Errorf("%v of 10,000 is %s, want %s", change, got, want)
		}
	}
}
