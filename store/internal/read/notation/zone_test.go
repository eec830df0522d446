package notation_test

import (
	"fmt"
	"testing"
	"time"

	_ "time/tzdata"

	"github.com/tally/tally/store/internal/read/notation"
)

func TestZoneMovesOnlyInstants(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"2026-03-01T23:30:00.123Z":               "2026-03-02 00:30",
		"2026-07-01T22:30:00Z":                   "2026-07-02 00:30",
		"2026-03-02T04:00:00+05:30":              "2026-03-01 23:30",
		"2026-03-01 18:30:00-05":                 "2026-03-02 00:30",
		"01/Mar/2026:18:30:00 -0500":             "2026-03-02 00:30",
		"Sun Mar 1 2026 18:30:00 GMT-0500 (EST)": "2026-03-02 00:30",
		"Mar 1, 2026, 11:30 PM UTC":              "2026-03-02 00:30",
		"1772407800.5":                           "2026-03-02 00:30",
		"1772407800000":                          "2026-03-02 00:30",
		"2026-03-01 23:30:00":                    "2026-03-01 23:30",
		"2026-03-01 23:30:00 IST":                "2026-03-01 23:30",
		"2026-03-01 23:30:00 +23:59":             "2026-03-01 00:31",
		"2026-03-01 23:30:00 +24:00":             "2026-03-01 23:30",
		"2026-03-01 23:30:00 +01:60":             "2026-03-01 23:30",
		"23:30 2026-03-01":                       "2026-03-01 23:30",
		"20260301233000":                         "2026-03-01 23:30",
		"2026-03-01":                             "2026-03-01 00:00",
	} {
		m, err := new(notation.Dates).Read(1, []byte(text))
		if m.HasOffset {
			m = m.In(berlin)
		}
		got := fmt.Sprintf("%s %02d:%02d", m.Day, m.Second/3600, m.Second/60%60)
		if got != want || err != nil {
			t.Errorf("%s is %s, %v; want %s", text, got, err, want)
		}
	}
}

// FuzzZone checks the offset against package time.
func FuzzZone(f *testing.F) {
	f.Add(uint32(1772407800), int16(-330))
	f.Fuzz(func(t *testing.T, unix uint32, minutes int16) {
		instant := time.Unix(int64(unix), 0)
		zone := time.FixedZone("", int(minutes%900)*60)
		for _, layout := range []string{time.RFC3339, time.RFC1123Z, "02/Jan/2006:15:04:05 -0700"} {
			written := []byte(instant.In(zone).Format(layout))
			m, _ := new(notation.Dates).Read(1, written)
			if got := m.In(time.UTC).Day.String(); got != instant.UTC().Format(time.DateOnly) {
				t.Errorf("%s is on %s", written, got)
			}
		}
	})
}
