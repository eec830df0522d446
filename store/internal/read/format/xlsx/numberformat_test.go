package xlsx

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/notation"
)

func TestNumberAsName(t *testing.T) {
	for _, c := range []struct{ code, stored, want string }{
		{"General", "12.0", "12"},
		{"General", "1.1000000000000001", "1.1"},
		{"General", "1.2E+10", "12000000000"},
		{"0", "12345678901234567890", "12345678901234567890"},
		{"General", "0.1234567890123456", "0.123456789012346"},
		{`"K"0`, "999999999999999", "K999999999999999"},
		{`"K"0`, "1000000000000000", "1000000000000000"},
		{"@", "7.0", "7"},
		{"000", "7", "007"},
		{"000", "1234", "1234"},
		{"0.00", "1.005", "1.01"},
		{"0.0#", "7", "7.0"},
		{"#.00", "0.5", ".50"},
		{".0", "12", "12.0"},
		{"00-00", "7", "00-07"},
		{`"K-"000`, "12", "K-012"},
		{`\№\ General`, "3", "№ 3"},
		{"#,##0", "1234", "1234"},
		{"0%", "0.35", "35%"},
		{`_(* #,##0_);_(* \(#,##0\);_(* "-"_);_(@_)`, "12", "12"},
		{`0;-0;"none"`, "0", "none"},
		{`"A"0;"B"0`, "0", "A0"},
		{`[<10]"A"0;[<100]"B"0;"C"0`, "10", "B10"},
		{`[<10]"A"0;[<100]"B"0;"C"0`, "100", "C100"},
		{"0.00E+00", "12345", "12345"},
		{"# ?/?", "1.5", "1.5"},
		{";;;", "4", "4"},
	} {
		if got := parseNumberFormat(c.code).asName(c.stored); got != c.want {
			t.Errorf("%s in the format %s is %q, want %q", c.stored, c.code, got, c.want)
		}
	}
}

func TestNumberAsDistance(t *testing.T) {
	for _, c := range []struct{ code, stored, want string }{
		{`General" km"`, "5.25", "5.25 km"},
		{`0" km"`, "5.25", "5.25 km"},
		{`0.0,"km"`, "7512", "7.512 km"},
		{`#,##0.0" km"`, "7512", "7512 km"},
		{`#,##0,\ \k\m`, "7512", "7.512 km"},
		{`0.0 yd`, "50", "50 yd"},
		{`"km "0.0`, "5", "5 km"},
		{`_(* 0.0" mi"_);_(* \(0.0" mi"\);_(* "-"_);_(@_)`, "3", "3 mi"},
		{`0.0;\-0.0" km"`, "3", "3 km"},
		{`[$-419][Blue]0.00" КМ"`, "3", "3 км"},
		{`0.0\ [$km-409]`, "3", "3 km"},
		{`[>=1000]0.0,"km";0"m"`, "1000", "1 km"},
		{`[>=1000]0.0,"km";0"m"`, "999", "999 m"},
		{`[<100]0.0" km";0`, "800", "800"},
		{`0" km "000" m"`, "5250", "5250 m"},
		{`0\.000" km"`, "5250", "5250"},
		{`0.0,,"M"`, "5250", "5250"},
		{`0.0,`, "5250", "5250"},
		{`0_m`, "5", "5"},
		{`0.0" km/h"`, "5", "5"},
		{`0" ft"`, "5", "5 ft"},
	} {
		if got := parseNumberFormat(c.code).asDistance(c.stored); got != c.want {
			t.Errorf("%s in the format %s is %q, want %q", c.stored, c.code, got, c.want)
		}
	}
}

func TestFormatsOfDatesAndTimes(t *testing.T) {
	for code, want := range map[string]bool{
		`dd\.mm\.yyyy;@`: true, `[$-409]d\-mmm`: true, "[h]:mm": true, "mm:ss.0": true, `yyyy"年"m"月"`: true,
		"General": false, "0 yd": false, " ?.? yds": false, `0" days"`: false, "[Red]0": false, "@": false,
	} {
		if got := parseNumberFormat(code).isMoment; got != want {
			t.Errorf("%s: got %v", code, got)
		}
	}
}

func TestBuiltInDatesAndTimes(t *testing.T) {
	for id, want := range map[int]bool{
		13: false, 14: true, 22: true, 23: false,
		26: false, 27: true, 36: true, 37: false,
		44: false, 45: true, 47: true, 48: false,
		49: false, 50: true, 58: true, 59: false,
	} {
		if got := builtInFormat(id).isMoment; got != want {
			t.Errorf("format %d: got %v", id, got)
		}
	}
}

// FuzzNumberFormat checks that no format blanks a name, or changes a distance but by its unit and by thousands.
func FuzzNumberFormat(f *testing.F) {
	f.Add(`[>=1000]#,##0.0,\ "km";_(* 00-0%;General[$m-1];@`, 7512.5)
	f.Add(`0.0?E+0"`, 0.0)
	f.Fuzz(func(t *testing.T, code string, n float64) {
		// Past these bounds, dividing by thousands loses a float's digits.
		isModerate := math.Abs(n) > 1e-9 && math.Abs(n) < 1e18
		isUsable := n == 0 || isModerate
		if !isUsable || strings.Count(code, ",") > 50 {
			return
		}
		format := parseNumberFormat(code)
		stored := strconv.FormatFloat(n, 'g', -1, 64)
		if format.asName(stored) == "" {
			t.Errorf("%s has no name", stored)
		}
		number, unit, _ := strings.Cut(format.asDistance(stored), " ")
		got, err := strconv.ParseFloat(number, 64)
		thousands := math.Log10(n/got) / 3
		mayBeScaled := unit != "" && notation.UnitNamed(unit) != notation.Metre
		isScaled := mayBeScaled && math.Abs(thousands-math.Round(thousands)) < 1e-12
		isSameDistance := got == n || isScaled
		if err != nil || !isSameDistance {
			t.Errorf("%s became %s %s", stored, number, unit)
		}
	})
}
