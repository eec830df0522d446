package store_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// gridLines returns a grid's groups, its rows and its totals, a line each.
func gridLines(f *fixture, d store.Definition, s store.Selection) (lines []string, err error) {
	var grid *store.Grid
	err = f.Read(f.t.Context(), func(r *store.Reader) (err error) {
		grid, _, err = r.Pivot(d, s)
		return err
	})
	if err != nil {
		return nil, err
	}
	lines = append(lines, strings.Join(grid.Groups, "|"))
	rows := grid.Rows
	if grid.Total != nil {
		rows = append(rows, *grid.Total)
	}
	for _, row := range rows {
		var texts []string
		for _, value := range slices.Concat(row.Names, row.Figures, []store.Value{row.Total}) {
			texts = append(texts, value.String())
		}
		lines = append(lines, strings.Join(texts, "|"))
	}
	return lines, nil
}

func expectGrid(f *fixture, d store.Definition, s store.Selection, want ...string) {
	f.t.Helper()
	got, err := gridLines(f, d, s)
	must(f.t, err)
	equal(f.t, "the grid of "+d.Name, got, want)
}

func builtInReport(t tester, name string) store.Definition {
	d, err := store.FindReport(name)
	must(t, err)
	return d
}

// gridEntry is a sale or a workout in the model. Its amount is in cents or metres.
type gridEntry struct {
	name, other, date string
	amount            int64
}

func (e gridEntry) group(by string) string {
	switch by {
	case "month":
		return e.date[:len("YYYY-MM")]
	case "day":
		return e.date
	}
	return e.other
}

func drawGridEntries(t *rapid.T, least int64) []gridEntry {
	first := time.Date(2025, time.December, 20, 0, 0, 0, 0, time.UTC)
	entry := rapid.Custom(func(t *rapid.T) gridEntry {
		return gridEntry{
			name:   rapid.SampledFrom([]string{"Ada", "Bo", "Cy", "Di", "Total"}).Draw(t, "name"),
			other:  rapid.SampledFrom([]string{"Lime", "Mint", "Plum"}).Draw(t, "other"),
			date:   first.AddDate(0, 0, rapid.IntRange(0, 80).Draw(t, "day")).Format(time.DateOnly),
			amount: rapid.Int64Range(least, 40_000).Draw(t, "amount"),
		}
	})
	return rapid.SliceOfN(entry, 1, 40).Draw(t, "entries")
}

// modelGrid is gridLines in whole numbers. Each of names has a row, and shown writes an amount.
func modelGrid(entries []gridEntry, names []string, s store.Selection, shown func(int64) string) []string {
	sums := map[string]map[string]int64{}
	totals := map[string]int64{}
	all := map[string]int64{}
	for _, name := range names {
		sums[name] = map[string]int64{}
	}
	for _, e := range entries {
		sums[e.name][e.group(s.By)] += e.amount
		totals[e.name] += e.amount
		all[e.group(s.By)] += e.amount
	}
	groups := slices.Sorted(maps.Keys(all))
	line := func(byGroup map[string]int64) string {
		var total int64
		text := ""
		for _, group := range groups {
			text += shown(byGroup[group]) + "|"
			total += byGroup[group]
		}
		return text + shown(total)
	}
	ranked := slices.SortedFunc(maps.Keys(sums), func(a, b string) int {
		return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b))
	})
	if s.Top > 0 {
		ranked = ranked[:min(s.Top, len(ranked))]
	}
	lines := []string{strings.Join(groups, "|")}
	if len(entries) == 0 {
		return lines
	}
	for _, name := range ranked {
		lines = append(lines, name+"|"+line(sums[name]))
	}
	return append(lines, line(all))
}

func drawGridSelection(t *rapid.T, otherKind string) store.Selection {
	return store.Selection{
		By:    rapid.SampledFrom([]string{"month", "day", otherKind}).Draw(t, "by"),
		Top:   rapid.IntRange(-1, 3).Draw(t, "top"),
		Since: rapid.SampledFrom([]string{"", "2026-01-10"}).Draw(t, "since"),
	}
}

func gridEntriesSince(entries []gridEntry, since string) []gridEntry {
	return slices.DeleteFunc(slices.Clone(entries), func(e gridEntry) bool { return e.date < since })
}

func gridNames(entries []gridEntry) (names []string) {
	for _, e := range entries {
		names = append(names, e.name)
	}
	return names
}

func hundredthsText(n int64) string { return strconv.FormatFloat(float64(n)/100, 'f', -1, 64) }

// insertGridEntries adds rows as sqlite3 would. A load would ask about a name such as Total.
func insertGridEntries(f *fixture, insert string, entries []gridEntry) {
	var rows []string
	for _, e := range entries {
		rows = append(rows, fmt.Sprintf("('%s', '%s', '%s', %d)", e.name, e.other, e.date, e.amount))
	}
	f.load("flavors", "", "name\nMint\n")
	f.edit(insert + " FROM (VALUES " + strings.Join(rows, ", ") + ")")
}

func TestAGridOfMoneyAgreesWithAModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		entries := drawGridEntries(t, -500)
		f := newFixture(t)
		insertGridEntries(f, "INSERT INTO sales (kiosk, flavor, date, cents, scoops) "+
			"SELECT *, 1", entries)
		s := drawGridSelection(t, "flavor")
		if rapid.Bool().Draw(t, "rollup") {
			_, err := f.AddCategoryRules(t.Context(), store.CategoryRule{Kind: "kiosk", Name: "*d*", Category: "North"})
			must(t, err)
			s.Rollup = []string{"kiosk"}
			for i, e := range entries {
				entries[i].name = "Other"
				if e.name == "Ada" || e.name == "Di" {
					entries[i].name = "North"
				}
			}
		}
		want := modelGrid(gridEntriesSince(entries, s.Since), gridNames(entries), s, hundredthsText)
		expectGrid(f, builtInReport(t, "kiosk-revenue"), s, want...)
	})
}

func TestAGridOfDistancesAgreesWithAModel(t *testing.T) {
	t.Parallel()
	millimetres := map[string]int64{"m": 1000, "km": 1_000_000, "mi": 1_609_344}
	rapid.Check(t, func(t *rapid.T) {
		entries := drawGridEntries(t, 1)
		f := newFixture(t)
		insertGridEntries(f, "INSERT INTO diary (runner, type, date, distance) SELECT *", entries)
		s := drawGridSelection(t, "type")
		s.DistanceUnit = rapid.SampledFrom([]string{"m", "km", "mi"}).Draw(t, "unit")
		inUnit := func(metres int64) string {
			halfHundredths := metres * 200_000 / millimetres[s.DistanceUnit]
			return hundredthsText((halfHundredths + 1) / 2)
		}
		selected := gridEntriesSince(entries, s.Since)
		expectGrid(f, builtInReport(t, "leaderboard"), s, modelGrid(selected, gridNames(selected), s, inUnit)...)
	})
}

func TestATotalOfJustAHalfInMilesIsRoundedUp(t *testing.T) {
	// 25,146 metres are 15.625 miles.
	for first := 1000; first < 1020; first++ {
		f := inMemory(t)
		f.load("diary", "", fmt.Sprintf("runner,type,date,distance (m)\nAda,Run,2026-01-01,%d\nAda,Run,2026-02-01,%d\n",
			first, 25_146-first))
		lines, err := gridLines(f, builtInReport(t, "leaderboard"), store.Selection{By: "month", DistanceUnit: "mi"})
		must(t, err)
		if !strings.HasSuffix(lines[1], "|15.63") {
			t.Errorf("the row is %s", lines[1])
		}
	}
}

const gridSales = `date,kiosk,flavor,scoops,revenue
2026-01-05,Park,Mint,1,0.10
2026-02-05,Park,Mint,3,0.20
2026-02-06,Park,Lime,5,
2026-02-07,Pier,Lime,9,
`

func kioskRanking(header, figure string) store.Definition {
	return store.ParseReport("mine", "-- subject: kiosk\n-- figure: x\n"+header+
		"SELECT kiosk, "+figure+" AS x FROM clean_sales GROUP BY kiosk ORDER BY x DESC")
}

func TestOnlyAFigureThatAddsUpHasZerosAndTotals(t *testing.T) {
	f := inMemory(t)
	f.load("sales", "", gridSales)
	const months = "2026-01|2026-02"
	byMonth := store.Selection{By: "month"}
	expectGrid(f, kioskRanking("", "count(*)"), byMonth, months, "Park|1|2|3", "Pier|0|1|1", "1|3|4")
	expectGrid(f, kioskRanking("", "avg(scoops)"), byMonth, months, "Pier||9|", "Park|1|4|")
	expectGrid(f, kioskRanking("", "avg(scoops)"), store.Selection{By: "month", Top: 1}, months, "Pier||9|")
	expectGrid(f, kioskRanking("-- adds-up: no\n", "count(*)"), byMonth, months, "Park|1|2|", "Pier||1|")
	declared := kioskRanking("-- adds-up: yes\n", "abs(count(*))")
	expectGrid(f, declared, byMonth, months, "Park|1|2|3", "Pier|0|1|1", "1|3|4")
	// Unknown revenue is not 0.
	revenue := kioskRanking("", "sum(cents / 100.0)")
	expectGrid(f, revenue, byMonth, months, "Park|0.1|0.2|0.3", "Pier|0||", "0.1|0.2|0.3")
}

func TestTheBuiltInSumsAddUp(t *testing.T) {
	f := inMemory(t)
	f.load("sales", "", gridSales)
	f.load("diary", "", "runner,type,distance (m)\nAda,Run,5000\n")
	f.load("pages", "", "page_code,title\n/a,open day\n")
	f.load("visits", "", "page_code\n/a\n")
	for name, want := range map[string]bool{
		"top-flavors": true, "kiosks": true, "flavor-revenue": true, "kiosk-revenue": true, "busy-hours": true,
		"leaderboard": true, "top-bigram": true, "top-pages": true, "above-average": false, "flavor-share": false,
	} {
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			grid, _, err := r.Pivot(builtInReport(t, name), store.Selection{By: "year"})
			must(t, err)
			equal(t, "whether "+name+" adds up", grid.AddsUp, want)
			return nil
		}))
	}
}

func TestAGridRefusesWhatItCannotShow(t *testing.T) {
	f := inMemory(t)
	f.load("sales", "", gridSales)
	const header = "-- subject: kiosk\n-- figure: x\n"
	for text, want := range map[string]string{
		header + "SELECT kiosk, max(scoops) AS x FROM clean_sales GROUP BY kiosk, flavor": `two figures for "Park"`,
		header + "-- adds-up: yes\nSELECT kiosk, flavor AS x FROM clean_sales":            `cannot add "Mint"`,
		header + "SELECT kiosk, sum(scoops) AS y FROM clean_sales":                        "needs the column x",
		header + "SELECT kiosk, sum(scoops) AS x FROM sales":                              "month does not apply",
		"SELECT kiosk, sum(scoops) AS x FROM clean_sales":                                 "subject and figure",
	} {
		_, err := gridLines(f, store.ParseReport("mine", text), store.Selection{By: "month"})
		wantError(t, err, nil, want)
	}
}
