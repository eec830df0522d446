package cell_test

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
)

// table checks f against pairs of an input and what it should give.
func table(t *testing.T, f func(string) string, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := f(pairs[i]); got != pairs[i+1] {
			t.Errorf("%q gave %q, want %q", pairs[i], got, pairs[i+1])
		}
	}
}

func TestKey(t *testing.T) {
	table(t, cell.Key, " Mint\u00a0 Chip ", "mint chip", "ПЛОМБИР", "пломбир", "Cafe\u0301", "café", "Straße", "strasse", "ΟΔΟΣ", "οδοσ")
}

func TestMetres(t *testing.T) {
	table(t, func(s string) string {
		number, unit := cell.CutUnit([]byte(s))
		d, err := new(cell.Numbers).Read(1, number, false)
		if err != nil {
			return "no number"
		}
		metres, err := cell.Metres(d, max(unit, 1), nil)
		if err != nil {
			return "out of range"
		}
		return fmt.Sprint(metres)
	}, "1,234.5 m", "1235", "1.234,5 m", "1235", "7,07km", "7070", "26.2 Miles", "42165", "100 yd", "91", "1'200 м", "1200",
		"4.9999999999999996 km", "5000", "0.0005 km", "1", "10000 km", "10000000", "10000.001 km", "out of range", "1e99 m", "out of range",
		"1,23,4 m", "no number", "1 2 m", "no number", "5 ft", "no number", "inf", "no number", "0x10", "no number")
}

func TestCents(t *testing.T) {
	table(t, func(s string) string {
		amount, err := (&cell.Money{Numbers: cell.Numbers{Grouped: true}}).Read(1, []byte(s), false)
		if cents, fits := amount.Cents(1); err == nil && fits {
			return fmt.Sprint(cents)
		}
		return "none"
	},
		"$1,200.00", "120000", "-$2.50", "-250", "(2.50)", "-250", "2.50-", "-250", "1.000,00 €", "100000", "CHF 1'200.50", "120050",
		"1 200 ₽", "120000", "150 р.", "15000", "5,-", "500", "$ -", "0", "3.4999999999", "350", "0.125", "13",
		"50p", "50", "-50p", "-50", "75 ¢", "75", "1.50p", "none", "£1p", "none", "1.2k", "none", "10%", "none", "20000000000", "none")
}

func TestDates(t *testing.T) {
	table(t, func(s string) string {
		m, _ := new(cell.Dates).Read(1, []byte(s))
		return strings.TrimSuffix(fmt.Sprint(m.Day, " ", time.Duration(m.Second)*time.Second), " 0s")
	}, "2024-02-29", "2024-02-29", "2026/3/1", "2026-03-01", "1.3.26", "2026-03-01", "3/25/2026 12:05 AM", "2026-03-25 5m0s",
		"Sunday, March 1st, 2026", "2026-03-01", "Sept 5, 2026 at 1:00\u202fpm", "2026-09-05 13h0m0s", "Sun Mar  1 10:00:00 UTC 2026", "2026-03-01 10h0m0s",
		"2026-03-01T23:30:00.250-08:00", "2026-03-01 23h30m0s", "01/Mar/2026:23:59:01 -0500", "2026-03-01 23h59m1s",
		"46082.5", "2026-03-01 12h0m0s", "1772323200", "2026-03-01", "1772323200000", "2026-03-01", "20260301", "2026-03-01",
		"20260301T101500Z", "2026-03-01 10h15m0s", "20260301T1015", "2026-03-01 10h15m0s", "20260301T251500", "",
		"2026-03-01 10:15:00 America/New_York", "2026-03-01 10h15m0s", "2026-03-01T10:15:00+01:00[Europe/Paris]", "2026-03-01 10h15m0s",
		"2026-02-29", "", "2026-03", "", "March 2026", "", "12:30", "", "42", "", "2026-03-01 25:00", "", "2026-03-01 or so", "")
}

func TestPageCode(t *testing.T) {
	table(t, func(s string) string { return cell.PageCode(s, false) },
		"HTTPS://a.example:8080/b/?c#d", "/b/", "http://a.example?x", "/", "/%D0%BC+n", "/м+n", "/100%", "/100%", "/%FF", "/%FF", "/a%00", "/a%00",
		"a.example:8080/b", "/b", "192.0.2.1/b", "/b", "a?b#c", "a?b#c", "007", "007", "v1.2/x", "v1.2/x")
}

func TestBigrams(t *testing.T) {
	table(t, func(s string) string { return fmt.Sprint(cell.Bigrams(s)) },
		"go go go", "[{go go} {go go}]", "One", "[]", "What's on, 3.5?", "[{what's on} {on 3.5}]", "a b|c d · e » f — g - h", "[{a b} {c d}]", "Col·legi nou", "[{col·legi nou}]",
		"Drop-in day", "[{drop in} {in day}]", "Art & Craft", "[{art craft}]", "ШКОЛЬНОЕ Меню", "[{школьное меню}]")
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"1,234.5", "-0.10", "1e3", "(7)", "1 200", "999999999999999999999"} {
		f.Add(seed)
	}
	plain := regexp.MustCompile(`^-?\d{1,9}(\.\d{1,9})?$`)
	f.Fuzz(func(t *testing.T, text string) {
		d, ok := cell.ParseDecimal([]byte(text), '.')
		if metres, _ := cell.Metres(d, cell.Mile, nil); metres < 0 || metres > cell.MaxDistance {
			t.Errorf("%q is %d metres", text, metres)
		}
		if plain.MatchString(text) {
			got, _ := new(big.Rat).SetString(fmt.Sprintf("%de-%d", d.Digits, d.Scale))
			if want, _ := new(big.Rat).SetString(text); !ok || got.Cmp(want) != 0 {
				t.Errorf("%q is %v", text, d)
			}
		}
	})
}

func FuzzDate(f *testing.F) {
	for _, seed := range []string{"2026-03-01T10:00:00Z", "1/2/26 3:04 pm", "Oct 6, 2022", "46082.5", "01/Mar/2026:23:59:01 -0500"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, _ := new(cell.Dates).Read(1, cell.Trim([]byte(text)))
		if _, err := time.Parse(time.DateOnly, m.Day.String()); err != nil && m.Day != 0 {
			t.Errorf("%q is %v, which the calendar lacks", text, m.Day)
		}
	})
}

func FuzzText(f *testing.F) {
	f.Add("https://a.example/%D0%BC?x#y | Café’s  menu")
	f.Fuzz(func(t *testing.T, raw string) {
		text, err := cell.Text([]byte(raw))
		if err != nil {
			return
		}
		if code := cell.PageCode(text, true); !utf8.ValidString(code) || strings.Contains(code, "\x00") || code == "" && text != "" {
			t.Errorf("%q has the code %q", text, code)
		}
		for _, b := range cell.Bigrams(text) {
			if b.First == "" || b.Second == "" || strings.Contains(b.First+b.Second, " ") {
				t.Errorf("%q has the bigram %q", text, b)
			}
		}
	})
}

func FuzzMoneyAndTimes(f *testing.F) {
	for _, seed := range []string{"$1,200.00", "(2.50)", "1 200 ₽", "5,-", "50p", "1:02:03.5", "1h 5m", "11:56 p. m.", "0.4375", "1001.0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b := cell.Trim([]byte(text))
		if amount, err := new(cell.Money).Read(1, b, false); err == nil {
			one, fits := amount.Cents(1)
			if back, _ := amount.Cents(-1); fits && back != -one {
				t.Errorf("%q is %d cents, and its refund %d", b, one, back)
			}
		}
		if seconds, err := new(cell.Durations).Read(b, false, time.Second); err == nil && seconds < 0 {
			t.Errorf("%q lasts %d seconds", b, seconds)
		}
		if clock := cell.ReadClock(b); clock.Second < 0 || clock.Second >= 24*3600 {
			t.Errorf("%q is second %d of the day", b, clock.Second)
		}
	})
}
