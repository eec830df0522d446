package notation_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

func TestDurations(t *testing.T) {
	for _, c := range []struct {
		text string
		unit time.Duration
		want string
	}{
		{"90", time.Second, "1m30s"},
		{"1.5", time.Hour, "1h30m0s"},
		{"25:30", time.Second, "25m30s"},
		{"25:30 min", time.Second, "25m30s"},
		{"1:30", time.Hour, "1h30m0s"},
		{"1:02:03.5", time.Second, "1h2m4s"},
		{"1h 5m", time.Second, "1h5m0s"},
		{"1h 5", time.Second, "1h5m0s"},
		{"PT1H5M", time.Second, "1h5m0s"},
		{"75:59", time.Second, "1h15m59s"},
		{"75:60", time.Second, "none"},
		{"1:02:03:04", time.Second, "none"},
		{"1000", time.Hour, "1000h0m0s"},
		{"1000.01", time.Hour, "none"},
		{"-5", time.Second, "none"},
		{"5 km", time.Second, "none"},
		{"25:30 km", time.Second, "none"},
		{"", time.Second, "none"},
	} {
		got := "none"
		if seconds, err := new(notation.Durations).Read([]byte(c.text), false, c.unit); err == nil {
			got = fmt.Sprint(time.Duration(seconds) * time.Second)
		}
		if got != c.want {
			t.Errorf("%q in a column of %v is %s, want %s", c.text, c.unit, got, c.want)
		}
	}
}

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"1:02:03.5", "1h 5m", "1001.0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		seconds, err := new(notation.Durations).Read(cell.Trim([]byte(text)), false, time.Second)
		if err == nil && seconds < 0 {
			t.Errorf("%q lasts %d seconds", text, seconds)
		}
	})
}
