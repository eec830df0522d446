package cli

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestPeriods(t *testing.T) {
	for _, c := range [][4]string{
		{"UTC", "2026-03-31 12:00", "last-month", "2026-02-01 2026-02-28"},
		{"UTC", "2024-03-01 00:00", "yesterday", "2024-02-29 2024-02-29"},
		{"UTC", "2026-01-31 23:59", "this-month", "2026-01-01 2026-01-31"},
		{"UTC", "2027-01-01 00:00", "last-month", "2026-12-01 2026-12-31"},
		{"UTC", "2027-01-03 23:59", "this-week", "2026-12-28 2027-01-03"},
		{"UTC", "2027-01-04 00:00", "last-week", "2026-12-28 2027-01-03"},
		{"Pacific/Auckland", "2027-01-01 00:30", "today", "2027-01-01 2027-01-01"},
		// The day before had 23 hours, 25 hours, and no midnight.
		{"Europe/Berlin", "2026-03-30 00:30", "yesterday", "2026-03-29 2026-03-29"},
		{"Europe/Berlin", "2026-10-25 23:30", "yesterday", "2026-10-24 2026-10-24"},
		{"America/Santiago", "2026-09-07 00:30", "last-week", "2026-08-31 2026-09-06"},
		{"UTC", "2026-06-01 12:00", "2024-02", "2024-02-01 2024-02-29"},
		{"UTC", "2026-06-01 12:00", "2025", "2025-01-01 2025-12-31"},
	} {
		zone, err := time.LoadLocation(c[0])
		if err != nil {
			t.Fatal(err)
		}
		now, _ := time.ParseInLocation("2006-01-02 15:04", c[1], zone)
		first, last, ok := daysOf(c[2], now)
		if got := first.Format(time.DateOnly) + " " + last.Format(time.DateOnly); !ok || got != c[3] {
			t.Errorf("%s at %s is %s, want %s", c[2], now, got, c[3])
		}
	}
}
