package cell_test

import (
	"testing"
	"time"

	"github.com/tally/tally/store/internal/cell"
)

func TestISODay(t *testing.T) {
	for text, isDay := range map[string]bool{
		"2024-02-29": true,
		"2026-02-28": true,
		"2026-02-29": false,
		"2026-12-31": true,
		"2026-13-01": false,
		"2026-01-00": false,
		"1000-01-01": true,
		"0999-12-31": false,
		"9999-12-31": true,
		"2026-3-1":   false,
		"2026-0x-01": false,
	} {
		want := ""
		if isDay {
			want = text
		}
		if got := cell.ISODay([]byte(text)).String(); got != want {
			t.Errorf("%s is %q, want %q", text, got, want)
		}
	}
	if day := cell.NewDay(10_000, 1, 1); day != 0 {
		t.Errorf("the year 10000 has the day %d", day)
	}
}

func TestDaysAndTimesAreWrittenAsPackageTimeDoes(t *testing.T) {
	const step = 9973*time.Hour + 61*time.Second
	for at := time.Date(1000, 1, 1, 0, 0, 0, 0, time.UTC); at.Year() <= 9999; at = at.Add(step) {
		day := cell.NewDay(at.Year(), int(at.Month()), at.Day())
		second := at.Hour()*3600 + at.Minute()*60 + at.Second()
		got := string(cell.AppendClock(append(day.Append(nil), ' '), int64(second)))
		if want := at.Format(time.DateTime); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
