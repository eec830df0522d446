package reload_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/tables"
)

// sales returns so many sales of one day, each with a time and a receipt.
func sales(day, count int) (rows []string) {
	for n := range count {
		rows = append(rows, fmt.Sprintf("%d %02d:%02d %d Park Mint %d", day, 10+n/60, n%60, 1000*day+n, 1+n))
	}
	return rows
}

// only blanks the identifiers of some rows, but for those that it is told to keep: "time", "receipt" or "date".
func only(kept string, rows []string) (changed []string) {
	for _, row := range rows {
		words := strings.Fields(row)
		for place, name := range []string{"date", "time", "receipt"} {
			if !strings.Contains(kept, name) {
				words[place] = "-"
			}
		}
		changed = append(changed, strings.Join(words, " "))
	}
	return changed
}

// without returns some rows, less so many after the first.
func without(rows []string, count int) []string {
	return slices.Delete(slices.Clone(rows), 1, 1+count)
}

func replaced(rows []string, old, new string) (changed []string) {
	for _, row := range rows {
		changed = append(changed, strings.Replace(row, old, new, 1))
	}
	return changed
}

var kinds = map[reload.Kind]string{
	reload.InDoubt: "in doubt", reload.SomeVanish: "some vanish", reload.MostVanish: "most vanish",
	reload.OlderHasMore: "older has more", reload.MendedDate: "mended date", reload.Renamed: "renamed",
}

// decision is a file that was loaded, a second file, and what the rule must make of that.
type decision struct {
	name          string
	first, second file
	mode          api.Mode
	// want is a question's kind, or the rows added, changed and taken back. why is part of a reason.
	want, why string
}

func decideAll(t *testing.T, cases []decision) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			history := &past{t: t, rows: map[int64][]match.Row{}}
			history.load(c.first)
			rows, version := c.second.check(t)
			voids, _ := file{rows: c.second.voids}.check(t)
			plan, err := reload.Decide(
				reload.Case{Table: tables.Sales, File: version, Rows: rows, Voids: voids, Mode: c.mode}, history)
			if err != nil {
				t.Fatal(err)
			}
			defer plan.Close()
			got := fmt.Sprintf("+%d ~%d -%d", plan.Added, plan.Changed, plan.TakenBack)
			if plan.Question != nil {
				got = kinds[plan.Question.Kind]
			}
			if why := fmt.Sprint(plan.Reasons); got != c.want || !strings.Contains(why, c.why) {
				t.Errorf("got %q, since %s\nwant %q, since %q", got, why, c.want, c.why)
			}
		})
	}
}

func at(path string, rows ...[]string) file { return file{path: path, rows: slices.Concat(rows...)} }

func TestWhoseVersionItIs(t *testing.T) {
	dated := func(count int) []string { return only("date", sales(1, count)) }
	timed := func(count int) []string { return only("date time", sales(1, count)) }
	undated := func(count int) []string { return only("", sales(1, count)) }
	decideAll(t, []decision{
		{
			name: "other days", first: at("a", sales(1, 3)), second: at("a", sales(2, 3)),
			want: "+3 ~0 -0", why: "no other file",
		},
		{
			name: "one receipt", first: at("a", sales(1, 1)), second: at("b", sales(1, 3)),
			want: "+2 ~0 -0", why: "same time, receipt and flavor",
		},
		{
			name: "half of the receipts", first: at("a", sales(1, 4)),
			second: at("b", sales(1, 2), replaced(sales(1, 4)[2:], " 100", " 200")),
			want:   "+4 ~0 -0", why: "other times or receipts",
		},
		{
			name: "over half of the receipts", first: at("a", sales(1, 5)),
			second: at("b", sales(1, 3), replaced(sales(1, 5)[3:], " Park Mint", "0 Park Fig")),
			want:   "some vanish", why: "same time, receipt and flavor",
		},
		{
			name: "other flavors at the same path", first: at("a", sales(1, 6)),
			second: at("a", replaced(sales(1, 6), "Mint", "Cola")), want: "in doubt", why: "but other flavors",
		},
		{
			name: "other flavors at another path", first: at("a", sales(1, 6)),
			second: at("b", replaced(sales(1, 6), "Mint", "Cola")), want: "+6 ~0 -0", why: "not a version",
		},
		{
			name: "five equal rows", first: at("a", dated(5)), second: at("b", dated(7)),
			want: "+2 ~0 -0", why: "five or more",
		},
		{
			name: "four equal rows", first: at("a", dated(4)), second: at("b", dated(7)),
			want: "in doubt", why: "same day and names",
		},
		{
			name: "four equal rows with times", first: at("a", timed(4)), second: at("b", timed(7)),
			want: "in doubt", why: "too few are equal",
		},
		{
			name: "four equal rows at the same path", first: at("a", dated(4)), second: at("a", dated(7)),
			want: "+3 ~0 -0", why: "each of the few rows",
		},
		{
			name: "four equal rows of a file that is gone", first: file{path: "a", rows: dated(4), isGone: true},
			second: at("b", dated(7)), want: "+3 ~0 -0", why: "each of the few rows",
		},
		{
			name: "four equal rows of another source", first: file{path: "a", source: "x", rows: dated(4)},
			second: file{path: "b", source: "y", rows: dated(7)}, want: "+7 ~0 -0", why: "--source",
		},
		{
			name: "four rows in another layout", first: at("a", sales(1, 6)), second: at("b", dated(10)[6:]),
			want: "+4 ~0 -0", why: "another layout",
		},
		{
			name: "five rows in another layout", first: at("a", sales(1, 6)), second: at("b", dated(11)[6:]),
			want: "in doubt", why: "same day and names",
		},
		{
			name: "one equal undated row", first: at("a", undated(3)), second: at("b", undated(1)),
			want: "+1 ~0 -0", why: "few of its undated rows",
		},
		{
			name: "two equal undated rows", first: at("a", undated(3)), second: at("b", undated(2)),
			want: "in doubt", why: "no dates",
		},
		{
			name: "a doubt that --append settles", first: at("a", dated(4)), second: at("b", dated(7)),
			mode: api.Append, want: "+7 ~0 -0",
		},
	})
}

func TestRowsThatVanish(t *testing.T) {
	lacking := func(count, gone int) decision {
		return decision{first: at("a", sales(1, count)), second: at("a", without(sales(1, count), gone))}
	}
	named := func(name string, d decision, want, why string) decision {
		d.name, d.want, d.why = name, want, why
		return d
	}
	month := func(onSecondDay int) file { return at("a", sales(1, 40), sales(2, onSecondDay), sales(3, 40)) }
	decideAll(t, []decision{
		named("two of a few", lacking(6, 2), "+0 ~0 -2", "taken as voided"),
		named("three of a few", lacking(20, 3), "some vanish", "over a tenth"),
		named("a tenth", lacking(40, 4), "+0 ~0 -4", "taken as voided"),
		named("over a tenth", lacking(39, 4), "some vanish", "over a tenth"),
		named("half", lacking(10, 5), "some vanish", "over a tenth"),
		named("over half", lacking(10, 6), "most vanish", "over half"),
		{name: "a day of two", first: month(2), second: month(0), want: "+0 ~0 -2", why: "taken as voided"},
		{name: "a day of three", first: month(3), second: month(0), want: "some vanish", why: "whole day"},
		{name: "with --refresh", first: month(3), second: month(0), mode: api.Refresh, want: "+0 ~0 -3"},
		{name: "with --merge", first: month(3), second: month(0), mode: api.Merge, want: "+0 ~0 -0"},
		{
			name: "one at another path", first: at("a", sales(1, 6)), second: at("b", without(sales(1, 6), 1)),
			want: "some vanish", why: "another path",
		},
		{
			name: "one that a later export lacks", first: at("a", without(sales(1, 6), 1), sales(2, 6)),
			second: at("b", sales(1, 6)), want: "older has more", why: "ends later",
		},
	})
}

func TestAnOlderExport(t *testing.T) {
	day := sales(1, 40)
	dated := only("date", day)
	lastReceipt := []string{"1 12:00 7 Park Mint 1", "1 12:00 7 Park Fig 1", "1 12:00 7 Park Lime 1"}
	decideAll(t, []decision{
		{name: "lacks the last two sales", first: at("a", day), second: at("a", day[:38]), want: "+0 ~0 -2"},
		{
			name: "lacks the last three", first: at("a", day), second: at("a", day[:37]),
			want: "some vanish", why: "older or unfinished",
		},
		{name: "lacks the last receipt", first: at("a", day, lastReceipt), second: at("a", day), want: "+0 ~0 -3"},
		{name: "lacks three of no time", first: at("a", dated), second: at("a", dated[:37]), want: "+0 ~0 -3"},
		{
			name: "has a sale that was voided later that day", first: at("a", without(day, 1)),
			second: at("b", day[:38]), want: "older has more",
		},
		{
			name: "has a sale that was corrected later that day", first: at("a", replaced(day, "Mint 20", "Fig 20")),
			second: at("b", day[:38]), want: "older has more",
		},
		{name: "agrees", first: at("a", day), second: at("b", day[:38]), want: "+0 ~0 -0"},
		{
			name: "is none, if it marks the last sale as void", first: at("a", day),
			second: file{path: "b", rows: replaced(day[:39], "Mint 20", "Fig 20"), voids: day[39:]}, want: "+0 ~1 -1",
		},
	})
}

func TestStrayRows(t *testing.T) {
	week := at("a", sales(1, 9), sales(2, 9), sales(3, 9))
	backDated := func(count int) file {
		return at("a", sales(3, 9), sales(4, 9), replaced(sales(1, count), " Park Mint", "0 Park Fig"))
	}
	mistyped := func(day, count int) file { return at("a", sales(20, 6), sales(day, count), sales(21, 6)) }
	mended := at("a", sales(20, 6), sales(21, 6))
	decideAll(t, []decision{
		{name: "two back-dated", first: week, second: backDated(2), want: "+11 ~0 -0"},
		{name: "three back-dated", first: week, second: backDated(3), want: "most vanish"},
		{
			name: "one back-dated within the day", first: at("a", sales(1, 9)),
			second: at("a", sales(1, 12)[4:], []string{"1 09:30 7 Park Fig 1"}), want: "+4 ~0 -0",
		},
		{
			name: "two voids after the first sale", first: at("a", sales(1, 9)),
			second: at("a", without(sales(1, 9), 2)), want: "+0 ~0 -2",
		},
		{name: "eight days before", first: mistyped(12, 2), second: mended, want: "mended date", why: "over a week"},
		{name: "seven days before", first: mistyped(13, 2), second: mended, want: "+0 ~0 -0"},
		{name: "three rows before", first: mistyped(12, 3), second: mended, want: "+0 ~0 -0"},
	})
}

func TestCoincidences(t *testing.T) {
	row := func(rows ...string) []string { return rows }
	cola := func(count int) file { return at("b", replaced(sales(1, count), "Mint", "Cola")) }
	decideAll(t, []decision{
		{
			name: "other seconds", first: at("a", row("1 10:00:05 1 Park Mint 1")),
			second: at("b", row("1 10:00:48 1 Park Mint 1")), want: "+1 ~0 -0", why: "other times",
		},
		{
			name:   "a whole minute among seconds",
			first:  at("a", row("1 10:00:00 1 Park Mint 1", "1 10:09:05 2 Park Fig 1")),
			second: at("b", row("1 10:00:48 1 Park Mint 1")),
			want:   "+1 ~0 -0",
			why:    "other times",
		},
		{
			name: "a file with no seconds", first: at("a", row("1 10:00:00 1 Park Mint 1")),
			second: at("b", row("1 10:00:48 1 Park Mint 1")), want: "+0 ~0 -0",
		},
		{
			name:  "the same second, and another flavor",
			first: at("a", row("1 10:00:05 1 Park Mint 1")),
			second: at(
				"b",
				row("1 10:00:05 1 Park Fig 1", "1 11:00:05 2 Park Fig 1"),
			),
			want: "+1 ~1 -0",
			why:  "to the second",
		},
		{
			name: "the same minute, and another quantity", first: at("a", row("1 10:00 1 Park Mint 1")),
			second: at("b", row("1 10:00 1 Park Mint 3")), want: "in doubt", why: "a few receipts",
		},
		{name: "four receipts with other flavors", first: at("a", sales(1, 4)), second: cola(4), want: "in doubt"},
		{
			name:   "five with other flavors",
			first:  at("a", sales(1, 5)),
			second: cola(5),
			want:   "+5 ~0 -0",
			why:    "category",
		},
	})
}

func TestVoids(t *testing.T) {
	dated := only("date", sales(1, 3))
	decideAll(t, []decision{
		{
			name: "the first row", first: at("a", sales(1, 3)),
			second: file{path: "b", rows: sales(1, 4)[1:], voids: sales(1, 1)}, want: "+1 ~0 -1", why: "as void",
		},
		{
			name: "in a file of voids", first: at("a", sales(1, 3)),
			second: file{path: "b", voids: sales(1, 2)}, want: "+0 ~0 -2", why: "as void",
		},
		{
			name: "with no quantity", first: at("a", sales(1, 3)),
			second: file{path: "b", voids: replaced(sales(1, 1), "Mint 1", "Mint 0")}, want: "+0 ~0 -1",
		},
		{
			name: "rung again", first: at("a", sales(1, 3)),
			second: file{path: "a", rows: sales(1, 4), voids: sales(1, 1)}, want: "+1 ~0 -0",
		},
		{
			name: "dates alone, in one export", first: at("a", dated),
			second: file{path: "a", rows: dated[1:], voids: dated[:1]}, want: "+0 ~0 -1",
		},
		{
			name:   "dates alone, in another",
			first:  at("a", dated),
			second: file{path: "b", voids: dated[:1]},
			want:   "+0 ~0 -0",
		},
	})
}

func TestACorrectedRowDoesNotVanish(t *testing.T) {
	dated := only("date", sales(1, 20))
	decideAll(t, []decision{{
		name: "five of twenty", first: at("a", dated),
		second: at("a", dated[:7], replaced(dated[7:12], "Mint ", "Mint 9"), dated[12:]), want: "+0 ~5 -0",
	}})
}

func TestTheSameSalesUnderAnotherName(t *testing.T) {
	lane := func(rows []string) []string { return replaced(rows, "Park", "Lane") }
	agreeing := func(some, of int) file {
		rows := lane(sales(1, of))
		return at("b", rows[:1], replaced(rows[1:1+of-some], "Mint", "Fig"), rows[1+of-some:])
	}
	dated := only("date", sales(1, 6))
	decideAll(t, []decision{
		{name: "five", first: at("a", sales(1, 5)), second: agreeing(5, 5), want: "renamed", why: "another name"},
		{name: "four", first: at("a", sales(1, 4)), second: agreeing(4, 4), want: "+4 ~0 -0"},
		{name: "four at the same path", first: at("b", sales(1, 4)), second: agreeing(4, 4), want: "renamed"},
		{name: "nine in ten", first: at("a", sales(1, 20)), second: agreeing(18, 20), want: "renamed"},
		{name: "fewer", first: at("a", sales(1, 20)), second: agreeing(17, 20), want: "+20 ~0 -0"},
		{
			name:   "--refresh",
			first:  at("a", sales(1, 20)),
			second: agreeing(18, 20),
			mode:   api.Refresh,
			want:   "+0 ~20 -0",
		},
		{name: "--append", first: at("a", sales(1, 5)), second: agreeing(5, 5), mode: api.Append, want: "+5 ~0 -0"},
		{name: "dates alone", first: at("a", dated), second: at("b", lane(dated)), want: "+6 ~0 -0"},
		{name: "dates alone at one path", first: at("a", dated), second: at("a", lane(dated)), want: "renamed"},
		{
			name: "dates alone in a file that has moved", first: file{path: "a", rows: dated, isGone: true},
			second: at("b", lane(dated)), want: "renamed",
		},
		{
			name:  "one kiosk of two",
			first: at("a", sales(1, 5), replaced(sales(2, 9), "Park", "Pier")),
			second: at(
				"a",
				lane(sales(1, 5)),
				replaced(sales(2, 9), "Park", "Pier"),
			),
			mode: api.Refresh,
			want: "+0 ~5 -0",
		},
	})
}
