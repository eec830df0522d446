package dashboard

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/store"
)

const salesHeader = "date,kiosk,flavor,scoops,revenue\n"

// daily returns a sale on each day of a range. row is what follows its date.
func daily(since, until, row string) (rows string) {
	for date := since; date <= until; date = addDays(date, 1) {
		rows += date + row + "\n"
	}
	return rows
}

// pageOf returns the page for one file, as seen on 15 June 2026.
func pageOf(t *testing.T, table, file string, o Options, s store.Selection) (page *Page) {
	t.Helper()
	database := store.NewInMemory()
	defer database.Close()
	if _, err := database.Load(t.Context(), table, []store.Source{{Name: "file", Reader: strings.NewReader(file)}}, store.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	s.Now, s.DistanceUnit = midnight("2026-06-15"), "km"
	err := database.Read(t.Context(), func(r *store.Reader) (err error) {
		page, _, err = o.Page(r, s)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// tenADay returns the page for 10 scoops on each day of a range, with no money or times.
func tenADay(t *testing.T, since, until string, o Options, period string) *Page {
	t.Helper()
	return pageOf(t, "sales", salesHeader+daily(since, until, ",Park,Mint,10,"), o, store.Selection{Period: period})
}

// rowsOf returns the rows of each ranking as text, by its headings.
func rowsOf(page *Page) map[string][]string {
	cards := map[string][]string{}
	for _, t := range page.Parts[0].Rankings {
		heading := strings.Join(t.Columns, " ")
		for row, err := range t.Rows {
			if err != nil {
				panic(err)
			}
			var texts []string
			for _, c := range row {
				if c.Mark != nil && c.Mark.Class == "" {
					c.Text += fmt.Sprintf("(%s|%s)", c.Mark.Warning, c.Mark.Aside)
				}
				texts = append(texts, c.Text)
			}
			cards[heading] = append(cards[heading], strings.Join(texts, " "))
		}
	}
	return cards
}

func expectRows(t *testing.T, page *Page, want map[string][]string) {
	t.Helper()
	if diff := cmp.Diff(want, rowsOf(page)); diff != "" {
		t.Error(diff)
	}
}

func TestFreshness(t *testing.T) {
	failed := []Source{{"sales", []store.Standing{{Source: "tills", State: store.StateFailed, Refused: 1}}}}
	for _, c := range []struct {
		last, period string
		sources      []Source
		state        string
		headline     string
	}{
		{"2026-06-14", "", nil, "fresh", "The data is up to date"},
		{"2026-06-14", "", failed, "stale", "Some data may be missing"},
		{"2026-06-12", "", nil, "unsure", "The latest sales are 3 days old"},
		{"2026-06-01", "this-month", nil, "stale", "The latest sales are 14 days old"},
		{"2026-06-01", "last-month", nil, "fresh", "The data reaches the end of the period"},
	} {
		if got := tenADay(t, "2026-05-01", c.last, Options{Sources: c.sources}, c.period).Freshness; got.State != c.state || got.Headline != c.headline {
			t.Errorf("%+v: %+v", c, got)
		}
	}
	mistyped := pageOf(t, "sales", salesHeader+"2026-06-01,Park,Mint,1,\n2062-06-02,Park,Mint,1,\n", Options{}, store.Selection{}).Freshness
	if mistyped.State != "stale" {
		t.Errorf("with a date in the future: %+v", mistyped)
	}
}

func TestComparesLikeWithLike(t *testing.T) {
	for _, c := range []struct{ since, until, period, change, note string }{
		{"2026-01-01", "2026-06-15", "", "no change", "against 300 in 16 Apr – 15 May 2026"},
		{"2026-05-25", "2026-06-10", "", "no change", "against 70 in 28 May – 3 Jun 2026"},
		{"2026-06-10", "2026-06-10", "", "", "Too few days"},
		{"2026-01-01", "2026-06-12", "this-month", "no change", "against 120 in 1–12 May 2026"},
		{"2026-01-01", "2026-06-12", "last-month", "3.3%", "against 300 in 1–30 Apr 2026"},
		{"2026-05-01", "2026-06-12", "last-month", "", "1–30 Apr 2026 has no data"},
		{"2026-04-20", "2026-06-12", "last-month", "", "the data begins on 20 Apr 2026"},
	} {
		if got := tenADay(t, c.since, c.until, Options{}, c.period).Parts[0].Totals; len(got) != 1 || got[0].Change != c.change || !strings.Contains(got[0].Notes[0], c.note) {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestTrendFitsItsSpan(t *testing.T) {
	for since, want := range map[string]string{"2026-05-01": "day", "2026-01-01": "week", "2023-06-01": "month", "2020-01-01": "year"} {
		if trend := tenADay(t, since, "2026-06-14", Options{}, "").Parts[0].Trend; trend.Title != "Scoops by "+want {
			t.Errorf("since %s: %q", since, trend.Title)
		}
	}
}

func TestAPartWithNoDataIsLeftOut(t *testing.T) {
	page := tenADay(t, "2026-06-01", "2026-06-02", Options{}, "")
	expectRows(t, page, map[string][]string{"# Flavor Scoops": {"1 Mint 20"}})
	if body := bodyOf(t, page); strings.Contains(body, "evenue") || strings.Contains(body, "hours") {
		t.Error(body)
	}
}

// In the week from 8 June, Pier's files for three days are missing.
var twoWeeks = salesHeader + daily("2026-06-01", "2026-06-07", " 10:30,Park,Mint,2,5.00") + daily("2026-06-08", "2026-06-14", " 10:30,Park,Mint,2,6.00") +
	daily("2026-06-01", "2026-06-11", " 12:00,Pier,Lime,3,10.00")

func TestMoneyHoursAndMissingDays(t *testing.T) {
	page := pageOf(t, "sales", twoWeeks, Options{Title: "Gelato"}, store.Selection{Period: "last-week"})
	want := total{
		Title: "Revenue", Amount: "82.00", Change: "22%", Direction: -1,
		Notes: []string{"against 105.00 in 1–7 Jun 2026"},
	}
	if diff := cmp.Diff(want, page.Parts[0].Totals[0]); diff != "" || page.Title != "Gelato" || page.Parts[0].Totals[1].Amount != "26" {
		t.Error(diff, page.Title, page.Parts[0].Totals[1])
	}
	expectRows(t, page, map[string][]string{
		"# Kiosk Scoops Revenue Change":  {"1 Park(|top: Mint) 14 42.00 +20%", "2 Pier(4 of 7 days|top: Lime) 12 40.00 −43%"},
		"# Flavor Scoops Revenue Change": {"1 Mint 14 42.00 +20%", "2 Lime 12 40.00 −43%"},
	})
	grid := page.Parts[0].Hours
	thursday := []hour{{"2", "Thursdays from 10:00: 2 scoops", "0.67"}, {}, {"3", "Thursdays from 12:00: 3 scoops", "1.00"}}
	if !slices.Equal(grid.Hours, []int{10, 11, 12}) || !slices.Equal(grid.Days[3].Cells, thursday) || grid.Days[4].Cells[2] != (hour{}) {
		t.Errorf("the hours are %+v", grid)
	}
}

func TestAKiosksOwnPageKnowsOfItsMissingDays(t *testing.T) {
	for kiosk, want := range map[string][]string{"Pier": {"Pier reported on 4 of 7 days"}, "Park": nil} {
		page := pageOf(t, "sales", twoWeeks, Options{Title: "Gelato", Split: "kiosk"}, store.Selection{Period: "last-week", Kiosks: []string{kiosk}})
		if !slices.Equal(page.Freshness.Warnings, want) || page.Title != "Gelato: "+kiosk {
			t.Errorf("%s: %q", page.Title, page.Freshness.Warnings)
		}
	}
}

func TestRevenueThatIsTooLowSaysSo(t *testing.T) {
	file := salesHeader + daily("2026-06-01", "2026-06-10", ",Park,Mint,1,") + daily("2026-06-11", "2026-06-14", ",Park,Mint,1,2.50")
	page := pageOf(t, "sales", file, Options{}, store.Selection{Period: "last-week"})
	got := page.Parts[0].Totals[0]
	if got.Amount != "10.00" || got.Warning != "No revenue in 3 of 7 rows" || got.Change != "" || page.Parts[0].Trend.Title != "Scoops by day" {
		t.Errorf("%+v, with the trend %q", got, page.Parts[0].Trend.Title)
	}
}

func TestPaceIsForOneType(t *testing.T) {
	const diary = "runner,type,distance,duration\nAda,Run,5000,1500\nBo,Run,10000,2700\nBo,Ride,30000,3600\n"
	got := rowsOf(pageOf(t, "diary", diary, Options{}, store.Selection{}))["Runner Workouts Distance Pace"]
	if want := []string{"Bo 1 10.00 4:30", "Ada 1 5.00 5:00"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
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
		file := salesHeader + daily("2026-01-01", "2026-06-14", ",Park,Mint,1,2.00") + daily("2026-01-01", c.last, ",Pier,Mint,1,2.00")
		if got := pageOf(t, "sales", file, Options{}, store.Selection{Period: c.period}).Freshness.Warnings; !slices.Equal(got, c.want) {
			t.Errorf("%+v: %q", c, got)
		}
	}
}
