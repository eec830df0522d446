package notation_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/notation"
)

func TestAColumnDecidesItsDecimalMark(t *testing.T) {
	fixedComma := notation.Numbers{Doubt: notation.Doubt{Fixed: notation.Comma}}
	for _, c := range []struct {
		name        string
		numbers     notation.Numbers
		cells, want string
		proved      notation.Reading
		overturned  bool
	}{
		{name: "the guess is a point", cells: "1.200 1,200", want: "1.2 1200"},
		{name: "a count is grouped", numbers: notation.Numbers{Grouped: true}, cells: "1.200 1,200", want: "1200 1200"},
		{name: "other columns", numbers: notation.Numbers{Likely: notation.Comma}, cells: "1,200", want: "1.2"},
		{name: "proof comes first", cells: "2,5 1,200", want: "2.5 1.2", proved: notation.Comma},
		{name: "proof comes late", cells: "1,200 2,5", want: "1200 2.5", proved: notation.Comma, overturned: true},
		{name: "proof of the guess", cells: "1,200 2.5", want: "1200 2.5", proved: notation.Point},
		{name: "proof of both", cells: "1,200 2,5 2.5", want: "1200 2.5 2.5"},
		{name: "a flag", numbers: fixedComma, cells: "1,200 2.5", want: "1.2 bad"},
		{name: "too many digits", cells: "99999999999999999.25", want: "99999999999999999.2", proved: notation.Point},
	} {
		t.Run(c.name, func(t *testing.T) {
			var values []string
			for i, text := range strings.Fields(c.cells) {
				value := "bad"
				if d, err := c.numbers.Read(i+1, []byte(text), false); err == nil {
					value = d.String()
				}
				values = append(values, value)
			}
			if got := strings.Join(values, " "); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if c.numbers.Proved() != c.proved || c.numbers.Overturned() != c.overturned {
				t.Errorf("proved is %v, and overturned %v", c.numbers.Proved(), c.numbers.Overturned())
			}
		})
	}
}

func TestReadCount(t *testing.T) {
	for text, want := range map[string]string{
		"2.0":         "2",
		"1000000000":  "1000000000",
		"-1000000000": "-1000000000",
		"1000000001":  `"1000000001" is beyond the limit of a billion`,
		"-1000000001": `"-1000000001" is beyond the limit of a billion`,
		"2.5":         `"2.5" is not a whole number`,
		"ten":         `"ten" is not a whole number`,
		"":            "is blank",
	} {
		count, err := new(notation.Numbers).ReadCount(1, []byte(text), false)
		got := fmt.Sprint(count)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestHasLostDigits(t *testing.T) {
	for text, want := range map[string]bool{
		"1.23E+17": true, "1e+17": true, "E+17": false, "1E+7": false, "AE+17": false,
	} {
		if got := notation.HasLostDigits([]byte(text)); got != want {
			t.Errorf("%s is rounded: %v, want %v", text, got, want)
		}
	}
}

func TestIsMissing(t *testing.T) {
	for text, want := range map[string]bool{"": true, "NA": true, "#N/A": true, "—": true, "0": false, "none": false} {
		if got := notation.IsMissing([]byte(text)); got != want {
			t.Errorf("%q is missing: %v, want %v", text, got, want)
		}
	}
}
