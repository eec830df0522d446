package notation_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

func TestDates(t *testing.T) {
	for text, want := range map[string]string{
		"2024-02-29":                           "2024-02-29",
		"2026/3/1":                             "2026-03-01",
		"1.3.26":                               "2026-03-01",
		"1.3.68":                               "2068-03-01",
		"1.3.69":                               "1969-03-01",
		"3/25/2026 12:05 AM":                   "2026-03-25 5m0s",
		"Sunday, March 1st, 2026":              "2026-03-01",
		"mar 3 feb 2026":                       "2026-02-03",
		"Sept 5, 2026 at 1:00\u202fpm":         "2026-09-05 13h0m0s",
		"Sun Mar  1 10:00:00 UTC 2026":         "2026-03-01 10h0m0s",
		"2026-03-01T23:30:00.250-08:00":        "2026-03-01 23h30m0s",
		"01/Mar/2026:23:59:01 -0500":           "2026-03-01 23h59m1s",
		"2026-03-01 10:15 ACWST":               "2026-03-01 10h15m0s",
		"2026-03-01 10:15 ACCEPT":              "2026-03-01",
		"46082.5":                              "2026-03-01 12h0m0s",
		"999993600":                            "2001-09-09",
		"1772323200":                           "2026-03-01",
		"1772323200000":                        "2026-03-01",
		"1772323200000000":                     "2026-03-01",
		"1772323200000000000":                  "2026-03-01",
		"20260301":                             "2026-03-01",
		"19000101":                             "1900-01-01",
		"18991231":                             "",
		"21991231":                             "2199-12-31",
		"22000101":                             "",
		"20260301T101500Z":                     "2026-03-01 10h15m0s",
		"20260301T1015":                        "2026-03-01 10h15m0s",
		"20260301T251500":                      "",
		"2026-03-01 10:15:00 America/New_York": "2026-03-01 10h15m0s",
		"2026-03-01T10:15:00+01:00[Europe/Paris]": "2026-03-01 10h15m0s",
		"2026-02-29":       "",
		"2026-03":          "",
		"March 2026":       "",
		"12:30":            "",
		"42":               "",
		"2026-03-01 25:00": "",
		"2026-03-01 or so": "",
	} {
		m := notation.GuessDate([]byte(text))
		got := m.Day.String()
		if m.Second != 0 {
			got += fmt.Sprint(" ", time.Duration(m.Second)*time.Second)
		}
		if got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestAColumnDecidesItsOrder(t *testing.T) {
	for _, c := range []struct {
		fixed notation.Reading
		// The last of the cells is the one that is checked.
		cells, want string
		err         error
	}{
		{cells: "01/02/2026", want: "2026-02-01"},
		{cells: "01/25/2026 01/02/2026", want: "2026-01-02"},
		{cells: "01/25/2026 01.02.2026", want: "2026-02-01"},
		{cells: "01/25/2026 01.02/2026", want: "2026-01-02"},
		{cells: "01.25.2026", err: notation.ErrNotDayFirst},
		{fixed: notation.MonthFirst, cells: "01.02.2026", want: "2026-01-02"},
		{fixed: notation.MonthFirst, cells: "25/01/2026", err: notation.ErrNotMonthFirst},
	} {
		dates := notation.Dates{Doubt: notation.Doubt{Fixed: c.fixed}}
		var last notation.Moment
		var err error
		for i, text := range strings.Fields(c.cells) {
			last, err = dates.Read(i+1, []byte(text))
		}
		if last.Day.String() != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s ends in %q, %v; want %q, %v", c.cells, last.Day, err, c.want, c.err)
		}
	}
}

func TestARangeHasAtMost99Bytes(t *testing.T) {
	for length, want := range map[int]string{99: "2026-03-01", 100: ""} {
		const start = "2026-03-01 - "
		text := fmt.Appendf(nil, "%s%*s", start, length-len(start), "7 March 2026")
		if got := notation.GuessDate(text).Day.String(); got != want {
			t.Errorf("a range of %d bytes starts on %q, want %q", length, got, want)
		}
	}
}

func TestLooksLikeDate(t *testing.T) {
	for text, want := range map[string]bool{
		"1904-12-31": false,
		"1905-01-01": true,
		"2100-01-01": true,
		"19891231":   false,
		"19900101":   true,
		"20991231":   true,
		"21000101":   false,
	} {
		if got := notation.LooksLikeDate([]byte(text)); got != want {
			t.Errorf("%s looks like a date: %v, want %v", text, got, want)
		}
	}
}

func FuzzDate(f *testing.F) {
	for _, seed := range []string{
		"2026-03-01T10:00:00Z", "1/2/26 3:04 pm", "Oct 6, 2022", "46082.5", "01/Mar/2026:23:59:01 -0500",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m := notation.GuessDate(cell.Trim([]byte(text)))
		if _, err := time.Parse(time.DateOnly, m.Day.String()); err != nil && m.Day != 0 {
			t.Errorf("%q is %v, which the calendar lacks", text, m.Day)
		}
	})
}
