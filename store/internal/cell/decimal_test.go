package cell_test

import (
	"math/big"
	"regexp"
	"testing"

	"github.com/tally/tally/store/internal/cell"
)

func TestParseDecimal(t *testing.T) {
	for text, want := range map[string]string{
		"1,234.50":  "1234.5",
		"1 234 567": "1234567",
		"１２":        "12",
		"(3)":       "-3",
		"3-":        "-3",
		"−3":        "-3",
		"+.5":       "0.5",
		"1.5E+3":    "1500",
		// Groups have three digits and one separator, and the first may be shorter.
		"123,456":   "123456",
		"1234,567":  "none",
		"1,23":      "none",
		"1,2345":    "none",
		"1,234 567": "none",
		"0,125":     "none",
		"1,000e3":   "none",
		".":         "none",
		// Eighteen digits and fifteen places are kept.
		"999999999999999999":  "999999999999999999",
		"9999999999999999999": "1000000000000000000",
		"3.000000000000004":   "3.000000000000004",
		"3.0000000000000004":  "3",
	} {
		got := "none"
		if d, ok := cell.ParseDecimal([]byte(text), '.'); ok {
			got = d.String()
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestWhole(t *testing.T) {
	for _, c := range []struct {
		text    string
		nearest int64
		isWhole bool
	}{
		{"3", 3, true},
		{"2.99999", 3, true},
		{"-3.00001", -3, true},
		{"3.0000100001", 3, false},
		{"2.5", 3, false},
	} {
		d, _ := cell.ParseDecimal([]byte(c.text), '.')
		if nearest, isWhole := d.Whole(); nearest != c.nearest || isWhole != c.isWhole {
			t.Errorf("%s gives %d, %v; want %d, %v", c.text, nearest, isWhole, c.nearest, c.isWhole)
		}
	}
}

func TestPlainCode(t *testing.T) {
	for code, want := range map[string]string{
		"01001":   "1001",
		"1001.0":  "1001",
		"1001,0":  "1001",
		"1,001":   "1001",
		"1.001":   "1001",
		"1 001":   "1001",
		"1.000":   "1000",
		"10.5":    "10.5",
		"A.1":     "A.1",
		"1.2E+30": "1.2E+30",
	} {
		if got := cell.PlainCode(code); got != want {
			t.Errorf("%s is %s, want %s", code, got, want)
		}
	}
}

func FuzzDecimal(f *testing.F) {
	for _, seed := range []string{"1,234.5", "-0.10", "1e3", "(7)", "1 200", "999999999999999999999"} {
		f.Add(seed)
	}
	plain := regexp.MustCompile(`^-?\d{1,9}(\.\d{1,9})?$`)
	f.Fuzz(func(t *testing.T, text string) {
		d, ok := cell.ParseDecimal([]byte(text), '.')
		if plain.MatchString(text) {
			got := big.NewRat(d.Digits, d.Denominator())
			if want, _ := new(big.Rat).SetString(text); !ok || got.Cmp(want) != 0 {
				t.Errorf("%q is %v", text, d)
			}
		}
	})
}
