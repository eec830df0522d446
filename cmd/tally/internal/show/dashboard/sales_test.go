package dashboard

import (
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// atWeekends keeps those rows of a file that are on a Saturday or a Sunday.
func atWeekends(rows string) (kept string) {
	for row := range strings.Lines(rows) {
		if weekday := midnight(row[:len(today)]).Weekday().String(); strings.HasPrefix(weekday, "S") {
			kept += row
		}
	}
	return kept
}

func TestAKioskIsMarkedOnlyForItsUsualDays(t *testing.T) {
	park := salesHeader + daily("2026-05-01", yesterday, ",Park,Mint,1,")
	for name, c := range map[string]struct {
		rows string
		want []string
	}{
		"open at weekends": {rows: atWeekends(daily("2026-05-01", yesterday, ",Pier,Mint,1,"))},
		"a Sunday missing": {
			rows: atWeekends(daily("2026-05-01", "2026-06-13", ",Pier,Mint,1,")),
			want: []string{"Pier reported on 1 of 2 days"},
		},
		"opened on Thursday": {rows: daily("2026-06-11", yesterday, ",Pier,Mint,1,")},
	} {
		got := pageOf(t, "sales", park+c.rows, Options{}, lastWeek).Freshness
		expectEqual(t, name, got.Warnings, c.want)
		expectEqual(t, name+" is green", got.State == fresh, c.want == nil)
	}
}

func TestARetiredKioskIsLeftOutAndANewFlavorIsNew(t *testing.T) {
	file := salesHeader +
		daily("2026-01-01", "2026-01-31", ",Old,Mint,1,") +
		daily("2026-05-01", yesterday, ",Park,Mint,2,") +
		daily("2026-06-08", yesterday, ",Pier,Fig,1,")
	expectEqual(t, "rankings", rankingsOf(t, pageOf(t, "sales", file, Options{}, lastWeek)), map[string][]string{
		"# Kiosk Scoops Change":  {"1 Park(|top: Mint) 14 0%", "2 Pier(|top: Fig) 7 new"},
		"# Flavor Scoops Change": {"1 Mint 14 0%", "2 Fig 7 new"},
	})
}

func TestOrdersAndTheAverageOrderInACurrency(t *testing.T) {
	file := "date,receipt,kiosk,flavor,scoops,revenue\n" +
		daily("2026-06-01", yesterday, ",A1,Park,Mint,1,3.00") +
		daily("2026-06-01", yesterday, ",A1,Park,Lime,1,2.00") +
		daily("2026-06-08", yesterday, ",A2,Park,Mint,1,3.00")
	totals := pageOf(t, "sales", file, Options{Currency: "€"}, lastWeek).Parts[0].Totals
	expectEqual(t, "totals", totals[2:], []total{
		{Title: "Orders", Amount: "14", Change: "100%", Direction: 1, Notes: []string{"against 7 in 1–7 Jun 2026"}},
		{
			Title: "Average order", Amount: "€4.00", Change: "20%", Direction: -1,
			Notes: []string{"against €5.00 in 1–7 Jun 2026"},
		},
	})
	revenue := pageOf(t, "sales", file, Options{Currency: "kr"}, lastWeek).Parts[0].Totals[0]
	expectEqual(t, "revenue", revenue.Amount+" "+revenue.Unit, "56.00 kr")
}

func TestBusyHoursAreOfAnAverageTradingDay(t *testing.T) {
	// Of three Mondays, one has no times.
	file := salesHeader + "2026-05-25,Park,Mint,50,\n" +
		"2026-06-01 10:00,Park,Mint,3,\n2026-06-08 10:00,Park,Mint,4,\n2026-06-09 10:00,Park,Mint,5,\n"
	days := pageOf(t, "sales", file, Options{}, store.Selection{}).Parts[0].Hours.Days
	expectEqual(t, "Monday and Tuesday", []string{days[0].Cells[0].Text, days[1].Cells[0].Text}, []string{"3.5", "5"})
}

func TestATillsCategoriesAreRanked(t *testing.T) {
	const file = "Category,Item,Shop,Qty\nIce,Mint,Park,2\nIce,Lime,Park,3\nExtras,Cone,Park,4\n"
	page := pageOf(t, "sales", file, Options{}, store.Selection{})
	expectEqual(t, "categories", rankingsOf(t, page)["# Category Scoops"], []string{"1 Ice 5", "2 Extras 4"})
	expectEqual(t, "notes", len(page.Notes), 1)
}

func TestTheEarlierPeriodStandsBehindTheTrend(t *testing.T) {
	trend := pageOf(t, "sales", twoWeeks, Options{}, lastWeek).Parts[0].Trend
	expectEqual(t, "key", trend.Earlier, "1–7 Jun 2026")
	behind, inFront := trend.Columns[12], trend.Columns[13]
	expectEqual(t, "Sundays", []string{behind.Class, behind.Tip, inFront.Tip},
		[]string{"earlier", "7 Jun 2026: 5 scoops for 15.00", "14 Jun 2026: 2 scoops for 6.00"})
}

func TestKiosksAreMarkedWhateverTheRankingShows(t *testing.T) {
	for name, selection := range map[string]store.Selection{
		"rolled up": {Period: "last-week", Rollup: []string{"kiosk"}},
		"cut":       {Period: "last-week", Top: 1},
	} {
		got := pageOf(t, "sales", twoWeeks, Options{}, selection).Freshness
		expectEqual(t, name, got.Warnings[:1], []string{"Pier reported on 4 of 7 days"})
	}
}

func TestAKiosksClosedDaysAreNotMissing(t *testing.T) {
	file := salesHeader + daily("2026-05-01", yesterday, ",Park,Mint,1,") +
		atWeekends(daily("2026-05-01", "2026-06-13", ",Pier,Mint,1,"))
	selection := store.Selection{Since: "2026-06-07", Until: yesterday, Kiosks: []string{"Pier"}}
	var missing []string
	for _, column := range pageOf(t, "sales", file, Options{SplitBy: "kiosk"}, selection).Parts[0].Trend.Columns {
		if strings.HasSuffix(column.Tip, "no data") {
			missing = append(missing, column.Tip)
		}
	}
	expectEqual(t, "missing", missing, []string{"14 Jun 2026: no data"})
}
