package calendar

import "testing"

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
	for _, name := range []string{"", "this-day", "last-0-days", "last--1-days", "last-07-days", "last-N-days", "2026-13", "2026-3", "2026-Q0", "2026-Q5", "26", "2026\n"} {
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
		if previous, yearAgo := c.now.Previous(), c.now.YearAgo(); previous != c.previous || yearAgo != c.yearAgo {
			t.Errorf("before %v come %v and %v, want %v and %v", c.now, previous, yearAgo, c.previous, c.yearAgo)
		}
	}
}

func TestARunningPeriodIsHeldAgainstAsManyDays(t *testing.T) {
	february, march := Period{"2026-02-01", "2026-02-28"}, Period{"2026-03-01", "2026-03-31"}
	for today, until := range map[string]string{
		"2026-02-10": "2026-02-28", "2026-03-01": "2026-02-01", "2026-03-10": "2026-02-10", "2026-03-30": "2026-02-28", "2026-04-01": "2026-02-28",
	} {
		if got := february.AsFarAs(march, today); got != (Period{february.Since, until}) {
			t.Errorf("on %s March is held against %v, want February until %s", today, got, until)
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
