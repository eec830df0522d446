package notation_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tally/tally/store/internal/read/notation"
)

func TestReadClock(t *testing.T) {
	for text, want := range map[string]string{
		"09:30:15":           "9h30m15s",
		"9:30:15 PM":         "21h30m15s",
		"12:05 a. m.":        "5m0s",
		"9 pm":               "21h0m0s",
		"10h30":              "10h30m0s",
		"10.30":              "10h30m0s",
		"0.30":               "30m0s",
		"0.5":                "12h0m0s",
		"0.4375000000000001": "10h30m0s",
		"24:00":              "0s",
		"25:00":              "none",
		"10:59":              "10h59m0s",
		"10:60":              "none",
		"23:59:60":           "23h59m59s",
		"23:59:61":           "none",
		"14":                 "none",
		"10.305":             "none",
		"2:30p":              "14h30m0s",
		"12:05 A":            "5m0s",
		"14:30 AM":           "14h30m0s",
		"9p":                 "21h0m0s",
		"2:30p EST":          "14h30m0s",
		"PM 2:30":            "14h30m0s",
		"a.m. 12:30":         "30m0s",
		"下午2:30":             "14h30m0s",
		"오전 12:30":           "30m0s",
		"2:30 μ.μ.":          "14h30m0s",
		"2:30 CH":            "14h30m0s",
		"12:30 a 13:30":      "12h30m0s",
		"11:30 AM - 1:00 PM": "11h30m0s",
		"14:30 Uhr":          "14h30m0s",
		"14:30 hrs.":         "14h30m0s",
		"kl. 14:30":          "14h30m0s",
		"Mon 2:30 PST":       "2h30m0s",
		"2:30 Europe/Paris":  "2h30m0s",
		"2026-03-01T02:30":   "2h30m0s",
		"2:30 xyz":           "unknown words",
		"2:30 XYZ":           "unknown words",
		"2:30 past":          "unknown words",
		"abends 7:30":        "unknown words",
		"2:30 - 3:30 PM":     "unknown words",
		"2:30-3:30 PM":       "unknown words",
		// Without a colon, a time has at most 13 bytes.
		"10.30   p. m.":  "22h30m0s",
		"10.30    p. m.": "none",
	} {
		got := "none"
		if m := notation.ReadClock([]byte(text)); m.HasClock {
			got = fmt.Sprint(time.Duration(m.Second) * time.Second)
		} else if m.HasUnknownWords {
			got = "unknown words"
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestReadHour(t *testing.T) {
	if m := notation.ReadHour([]byte("23")); !m.HasClock || m.Second != 23*3600 {
		t.Errorf("23 is %+v", m)
	}
	if m := notation.ReadHour([]byte("24")); m.HasClock {
		t.Errorf("24 is %+v", m)
	}
}

func FuzzClock(f *testing.F) {
	for _, seed := range []string{"1:02:03.5", "11:56 p. m.", "0.4375", "1:2 +", "PM 2:30", "2:30p xyz"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m := notation.ReadClock([]byte(text)); m.Second < 0 || m.Second >= 24*3600 {
			t.Errorf("%q is second %d of the day", text, m.Second)
		}
	})
}
