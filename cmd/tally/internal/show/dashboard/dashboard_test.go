package dashboard

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/store"
)

const (
	salesHeader = "date,kiosk,flavor,scoops,revenue\n"
	// today is a Monday. Every page of these tests is made on it.
	today     = "2026-06-15"
	yesterday = "2026-06-14"
)

var lastWeek = store.Selection{Period: "last-week"}

// In the second of twoWeeks, Pier's files for three days are missing.
var twoWeeks = salesHeader +
	daily("2026-06-01", "2026-06-07", " 10:30,Park,Mint,2,5.00") +
	daily("2026-06-08", "2026-06-14", " 10:30,Park,Mint,2,6.00") +
	daily("2026-06-01", "2026-06-11", " 12:00,Pier,Lime,3,10.00")

// daily returns a sale on each day of a range. row is what follows its date.
func daily(since, until, row string) string {
	var rows strings.Builder
	for date := since; date <= until; date = addDays(date, 1) {
		rows.WriteString(date + row + "\n")
	}
	return rows.String()
}

// tryPageOf returns the page for one file, or why there is none.
func tryPageOf(t *testing.T, table, file string, o Options, s store.Selection) (*Page, error) {
	t.Helper()
	database := store.NewInMemory()
	defer database.Close()
	input := store.Source{Name: "file", Reader: strings.NewReader(file)}
	if _, err := database.Load(t.Context(), table, []store.Source{input}, store.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	s.Now = midnight(today)
	s.DistanceUnit = "km"
	var page *Page
	err := database.Read(t.Context(), func(r *store.Reader) (err error) {
		page, _, err = o.Page(r, s, strings.Join(slices.Concat(s.Kiosks, s.Runners, s.Types), ", "))
		return err
	})
	return page, err
}

func pageOf(t *testing.T, table, file string, o Options, s store.Selection) *Page {
	t.Helper()
	page, err := tryPageOf(t, table, file, o, s)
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

// rankingsOf returns the rows of each ranking as text, by its headings.
func rankingsOf(t *testing.T, page *Page) map[string][]string {
	t.Helper()
	texts := map[string][]string{}
	for _, table := range page.Parts[0].Rankings {
		headings := strings.Join(table.Columns, " ")
		for row, err := range table.Rows {
			if err != nil {
				t.Fatal(err)
			}
			var cells []string
			for _, c := range row {
				if c.Annotation != nil && c.Annotation.Class == "" {
					c.Text += fmt.Sprintf("(%s|%s)", c.Annotation.Warning, c.Annotation.Aside)
				}
				cells = append(cells, c.Text)
			}
			texts[headings] = append(texts[headings], strings.Join(cells, " "))
		}
	}
	return texts
}

func expectEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestAPartWithNoDataIsLeftOut(t *testing.T) {
	page := tenADay(t, "2026-06-01", "2026-06-02", Options{}, "")
	expectEqual(t, "rankings", rankingsOf(t, page), map[string][]string{"# Flavor Scoops": {"1 Mint 20"}})
	if body := bodyOf(t, page); strings.Contains(body, "evenue") || strings.Contains(body, "hours") {
		t.Error(body)
	}
}

func TestMoneyHoursAndMissingDays(t *testing.T) {
	page := pageOf(t, "sales", twoWeeks, Options{Title: "Gelato"}, lastWeek)
	sales := page.Parts[0]
	expectEqual(t, "title", page.Title, "Gelato")
	expectEqual(t, "revenue", sales.Totals[0], total{
		Title: "Revenue", Amount: "82.00", Change: "22%", Direction: -1,
		Notes: []string{"against 105.00 in 1–7 Jun 2026"},
	})
	expectEqual(t, "scoops", sales.Totals[1].Amount, "26")
	expectEqual(t, "rankings", rankingsOf(t, page), map[string][]string{
		"# Kiosk Scoops Revenue Change": {
			"1 Park(|top: Mint) 14 42.00 +20%",
			"2 Pier(4 of 7 days|top: Lime) 12 40.00 −43%",
		},
		"# Flavor Scoops Revenue Change": {"1 Mint 14 42.00 +20%", "2 Lime 12 40.00 −43%"},
	})
	expectEqual(t, "hours", sales.Hours.Hours, []int{10, 11, 12})
	expectEqual(t, "Thursday", sales.Hours.Days[3].Cells, []hourCell{
		{Text: "2", Tip: "Thursdays from 10:00: 2 scoops", Heat: "0.67"},
		{},
		{Text: "3", Tip: "Thursdays from 12:00: 3 scoops", Heat: "1.00"},
	})
	expectEqual(t, "Friday at noon", sales.Hours.Days[4].Cells[2], hourCell{})
}

func TestPaceIsForOneType(t *testing.T) {
	const diary = "runner,type,distance,duration\nAda,Run,5000,1500\nBo,Run,10000,2700\nBo,Ride,30000,3600\n"
	rankings := rankingsOf(t, pageOf(t, "diary", diary, Options{}, store.Selection{}))
	expectEqual(t, "pace", rankings["Runner Workouts Distance Pace"], []string{"Bo 1 10.00 4:30", "Ada 1 5.00 5:00"})

	both := store.Selection{Types: []string{"Run", "Ride"}}
	rankings = rankingsOf(t, pageOf(t, "diary", diary, Options{}, both))
	expectEqual(t, "paces of two types", len(rankings["Type Runner Workouts Distance Pace"]), 3)
}

func TestARankingShowsTenRows(t *testing.T) {
	for names, wantFolded := range map[int]int{10: 0, 11: 1} {
		file := salesHeader
		for i := range names {
			file += fmt.Sprintf("%s,kiosk%d,flavor%d,1,\n", yesterday, i, i)
		}
		page := pageOf(t, "sales", file, Options{}, store.Selection{})
		expectEqual(t, "flavors", len(rankingsOf(t, page)["# Flavor Scoops"]), 10)
		expectEqual(t, "folded kiosks", strings.Count(bodyOf(t, page), `<tr class="more">`), wantFolded)
	}
}

func TestAnOwnReportMayHaveAHundredThousandRows(t *testing.T) {
	const count = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n LIMIT %d"
	for rows, want := range map[int]string{
		100_000: "<nil>",
		100_001: "a report on the dashboard has over 100,000 rows",
	} {
		o := Options{Reports: []store.Definition{store.ParseReport("count", fmt.Sprintf(count, rows))}}
		_, err := tryPageOf(t, "sales", twoWeeks, o, store.Selection{})
		expectEqual(t, "error", fmt.Sprint(err), want)
	}
}

func TestAtMostTenLinesOfAlerts(t *testing.T) {
	const alert = "tills: 1 file or folder could not be loaded"
	for failures, wantLast := range map[int]string{10: alert, 11: "and 2 more, which `tally status --stale` lists"} {
		failed := store.Standing{Source: "tills", State: store.StateFailed, Refused: 1}
		sources := []SourceStatus{{Table: "sales", Standings: slices.Repeat([]store.Standing{failed}, failures)}}
		expectEqual(t, "alerts", alertsOf(sources), append(slices.Repeat([]string{alert}, 9), wantLast))
	}
}
