package calendar

import (
	"reflect"
	"testing"
)

func TestNamed(t *testing.T) {
	const sunday = "2026-03-01"
	for name, want := range map[string]Period{
		"today":        {"2026-03-01", "2026-03-01"},
		"yesterday":    {"2026-02-28", "2026-02-28"},
		"this-week":    {"2026-02-23", "2026-03-01"},
		"last-week":    {"2026-02-16", "2026-02-22"},
		"this-month":   {"2026-03-01", "2026-03-31"},
		"last-month":   {"2026-02-01", "2026-02-28"},
		"this-quarter": {"2026-01-01", "2026-03-31"},
		"last-quarter": {"2025-10-01", "2025-12-31"},
		"this-year":    {"2026-01-01", "2026-12-31"},
		"last-year":    {"2025-01-01", "2025-12-31"},
		"last-1-days":  {"2026-02-28", "2026-02-28"},
		"last-30-days": {"2026-01-30", "2026-02-28"},
		"2024-02":      {"2024-02-01", "2024-02-29"},
		"2026-Q4":      {"2026-10-01", "2026-12-31"},
		"2026":         {"2026-01-01", "2026-12-31"},
	} {
		if got, ok := Named(name, sunday); got != want || !ok {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	for _, name := range []string{
		"", "this-day", "last-0-days", "last--1-days", "last-07-days", "last-N-days",
		"2026-13", "2026-3", "2026-Q0", "2026-Q5", "26", "2026\n",
	} {
		if got, ok := Named(name, sunday); ok {
			t.Errorf("%q is %v, want no period", name, got)
		}
	}
}

func TestAround(t *testing.T) {
	for _, c := range []struct {
		unit        Unit
		date, label string
		want        Period
	}{
		{"day", "2026-01-01", "2026-01-01", Period{"2026-01-01", "2026-01-01"}},
		{"week", "2026-01-01", "2025-12-29", Period{"2025-12-29", "2026-01-04"}},
		{"week", "2026-03-02", "2026-03-02", Period{"2026-03-02", "2026-03-08"}},
		{"week", "9999-12-31", "9999-12-27", Period{"9999-12-27", "9999-12-31"}},
		{"month", "2026-01-31", "2026-01", Period{"2026-01-01", "2026-01-31"}},
		{"quarter", "2026-06-30", "2026-Q2", Period{"2026-04-01", "2026-06-30"}},
		{"year", "2026-12-31", "2026", Period{"2026-01-01", "2026-12-31"}},
	} {
		if got, label := c.unit.Around(c.date); got != c.want || label != c.label {
			t.Errorf("the %s of %s is %s, %v; want %s, %v", c.unit, c.date, label, got, c.label, c.want)
		}
	}
}

func TestEarlierPeriods(t *testing.T) {
	for _, c := range []struct{ now, previous, yearAgo Period }{
		{Period{"2026-03-01", "2026-03-31"}, Period{"2026-02-01", "2026-02-28"}, Period{"2025-03-01", "2025-03-31"}},
		{Period{"2026-01-01", "2026-03-31"}, Period{"2025-10-01", "2025-12-31"}, Period{"2025-01-01", "2025-03-31"}},
		{Period{"2025-01-01", "2025-12-31"}, Period{"2024-01-01", "2024-12-31"}, Period{"2024-01-01", "2024-12-31"}},
		{Period{"2026-03-01", "2026-03-10"}, Period{"2026-02-19", "2026-02-28"}, Period{"2025-03-01", "2025-03-10"}},
		{Period{"2025-02-01", "2025-02-28"}, Period{"2025-01-01", "2025-01-31"}, Period{"2024-02-01", "2024-02-29"}},
		{Period{"2024-02-01", "2024-02-29"}, Period{"2024-01-01", "2024-01-31"}, Period{"2023-02-01", "2023-02-28"}},
		{Period{"2025-02-28", "2025-02-28"}, Period{"2025-02-27", "2025-02-27"}, Period{"2024-02-28", "2024-02-28"}},
		{Period{"2024-02-29", "2024-02-29"}, Period{"2024-02-28", "2024-02-28"}, Period{"2023-02-28", "2023-02-28"}},
	} {
		if got := c.now.Previous(); got != c.previous {
			t.Errorf("before %v comes %v, want %v", c.now, got, c.previous)
		}
		if got := c.now.YearAgo(); got != c.yearAgo {
			t.Errorf("a year before %v comes %v, want %v", c.now, got, c.yearAgo)
		}
	}
}

func TestARunningPeriodIsHeldAgainstAsManyDays(t *testing.T) {
	february, march := Period{"2026-02-01", "2026-02-28"}, Period{"2026-03-01", "2026-03-31"}
	for today, until := range map[string]string{
		"2026-02-10": "2026-02-28",
		"2026-03-01": "2026-02-01",
		"2026-03-10": "2026-02-10",
		"2026-03-30": "2026-02-28",
		"2026-04-01": "2026-02-28",
	} {
		if got := february.AsFarAs(march, today); got != (Period{february.Since, until}) {
			t.Errorf("on %s March is held against %v, want February until %s", today, got, until)
		}
	}
}

func TestTheLongestLastDays(t *testing.T) {
	for name, want := range map[string]int{"last-99999-days": 99_999, "last-100000-days": 0} {
		if got := LastDays(name); got != want {
			t.Errorf("%s has %d days, want %d", name, got, want)
		}
	}
}

func TestWithin(t *testing.T) {
	march := Period{"2026-03-01", "2026-03-31"}
	for _, c := range []struct{ a, b, want Period }{
		{march, Period{}, march},
		{march, Period{Since: "2026-03-10"}, Period{"2026-03-10", "2026-03-31"}},
		{march, Period{"2026-02-10", "2026-03-10"}, Period{"2026-03-01", "2026-03-10"}},
		{Period{Since: "2026-03-01"}, Period{Since: "2026-03-10"}, Period{Since: "2026-03-10"}},
	} {
		if c.a.Within(c.b) != c.want || c.b.Within(c.a) != c.want {
			t.Errorf("%v and %v share %v and %v, want %v", c.a, c.b, c.a.Within(c.b), c.b.Within(c.a), c.want)
		}
	}
}

func TestRoundMovesEachEndToTheNearerEdgeOfItsMonth(t *testing.T) {
	for period, want := range map[Period]Rounded{
		{Since: "2026-03-01"}: {Months: Period{Since: "2026-03-01"}},
		{Since: "2026-03-16"}: {Months: Period{Since: "2026-03-01"}, Less: []Period{{"2026-03-01", "2026-03-15"}}},
		{Since: "2026-03-17"}: {Months: Period{Since: "2026-04-01"}, More: []Period{{"2026-03-17", "2026-03-31"}}},
		{Until: "2026-03-15"}: {Months: Period{Until: "2026-02-28"}, More: []Period{{"2026-03-01", "2026-03-15"}}},
		{Until: "2026-03-16"}: {Months: Period{Until: "2026-03-31"}, Less: []Period{{"2026-03-17", "2026-03-31"}}},
		{Until: "2026-03-31"}: {Months: Period{Until: "2026-03-31"}},
	} {
		if got, ok := period.Round(); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%v rounds to %v, %v; want %v", period, got, ok, want)
		}
	}
}

func TestRoundMustBeWorthIt(t *testing.T) {
	for period, want := range map[Period]bool{
		{"2026-03-01", "2026-03-18"}: true,  // 13 single days in place of 18
		{"2026-04-01", "2026-04-17"}: false, // 13 in place of 17
		{"2026-03-20", "2026-04-10"}: false, // no whole month
		{Since: "9999-12-20"}:        false, // no month follows
	} {
		if _, ok := period.Round(); ok != want {
			t.Errorf("rounding %v is worth it: %v, want %v", period, ok, want)
		}
	}
}

func FuzzNamed(f *testing.F) {
	for _, name := range append([]string{"last-7-days", "last-99999-days", "2024-02", "9999-Q4", "0001"}, Names...) {
		f.Add(name, uint16(59))
	}
	f.Fuzz(func(t *testing.T, name string, day uint16) {
		p, ok := Named(name, Add("2000-01-01", int(day)))
		// The year 0 has none before it.
		if !ok || p.Since < "0001" {
			return
		}
		if between(parse(p.Since), parse(p.Until)) != p || p.Days() < 1 {
			t.Fatalf("%q is %v", name, p)
		}
		if before := p.Previous(); Add(before.Until, 1) != p.Since || before.Days() < 1 {
			t.Fatalf("before %v comes %v", p, before)
		}
		if ago := p.YearAgo(); ago.Days() < p.Days()-1 || ago.Days() > p.Days()+1 {
			t.Fatalf("a year before %v comes %v", p, ago)
		}
	})
}
