package notation_test

import (
	"fmt"
	"testing"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

// metresIn reads a distance that names its unit.
func metresIn(text string) string {
	number, unit := notation.CutUnit([]byte(text))
	d, err := new(notation.Numbers).Read(1, number, false)
	if err != nil {
		return "no number"
	}
	metres, err := notation.Metres(d, unit, nil)
	if err != nil {
		return "out of range"
	}
	return fmt.Sprint(metres)
}

func TestMetres(t *testing.T) {
	for text, want := range map[string]string{
		"1,234.5 m":             "1235",
		"1.234,5 m":             "1235",
		"7,07km":                "7070",
		"26.2 Miles":            "42165",
		"5k":                    "5000",
		"21.1 K":                "21100",
		"10к":                   "10000",
		"5kg":                   "no number",
		"100 yd":                "91",
		"1'200 м":               "1200",
		"4.9999999999999996 km": "5000",
		"0.0005 km":             "1",
		"10000 km":              "10000000",
		"10000.001 km":          "out of range",
		"1e99 m":                "out of range",
		"-1 m":                  "out of range",
		"1,23,4 m":              "no number",
		"1 2 m":                 "no number",
		"5 ft":                  "no number",
		"inf":                   "no number",
		"0x10":                  "no number",
	} {
		if got := metresIn(text); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func FuzzMetres(f *testing.F) {
	for _, seed := range []string{"1,234.5", "-0.10", "1e3", "999999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, _ := cell.ParseDecimal([]byte(text), '.')
		if metres, _ := notation.Metres(d, notation.Mile, nil); metres < 0 || metres > 10_000_000 {
			t.Errorf("%q is %d metres", text, metres)
		}
	})
}
