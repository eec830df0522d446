package report

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Definition{
		"":                                        {Title: "mine"},
		"SELECT 1":                                {Title: "mine", SQL: "SELECT 1"},
		"-- title: A: b\nSELECT 1":                {Title: "A: b", SQL: "SELECT 1"},
		"\ufeff--Title :  A \r\nSELECT 1\r\n":     {Title: "A", SQL: "SELECT 1\r\n"},
		"-- Why.\n\n-- title: A\nSELECT 1":        {Title: "A", SQL: "-- Why.\n\nSELECT 1"},
		"SELECT 1\n-- title: A\n":                 {Title: "mine", SQL: "SELECT 1\n-- title: A\n"},
		"-- title:\n-- note: x\n":                 {Title: "mine", SQL: "-- title:\n-- note: x\n"},
		"-- top: 5\n":                             {Title: "mine", Top: 5},
		"-- top: all\n":                           {Title: "mine", Top: -1},
		"-- top: 0\n-- top: the best\n":           {Title: "mine", SQL: "-- top: 0\n-- top: the best\n"},
		"-- subject: first, second\n":             {Title: "mine", Subject: []string{"first", "second"}},
		"-- subject: sold at , day\n":             {Title: "mine", Subject: []string{"sold at", "day"}},
		"-- one-line: yes\n-- counted-query: no":  {Title: "mine", OneLine: true},
		"-- one-line: ok\n-- counted-query: yes":  {Title: "mine", SQL: "-- one-line: ok\n", CountedQuery: true},
		"-- help: h\n-- empty: e\n-- format: csv": {Title: "mine", Help: "h", Empty: "e", Format: "csv"},
		"-- figure: a\n-- caption: b\n":           {Title: "mine", Figure: "a", Caption: "b"},
		"-- line: a\n-- line-caption: b\n":        {Title: "mine", Line: "a", LineCaption: "b"},
	} {
		want.Name = "mine"
		if diff := cmp.Diff(want, Parse("mine", text)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestParseUnits(t *testing.T) {
	const query = "SELECT a, b AS Revenue FROM t"
	for header, want := range map[string]Definition{
		"-- cents: Revenue\n":                 {Cents: []string{"Revenue"}},
		"-- metres: a, revenue\n":             {Metres: []string{"a", "revenue"}},
		"-- mean-metres: a\n":                 {MeanMetres: []string{"a"}},
		"-- seconds-per-km: a\n":              {SecondsPerKm: []string{"a"}},
		"-- metres: what the club measures\n": {SQL: "-- metres: what the club measures\n"},
		"-- cents: a, c\n":                    {SQL: "-- cents: a, c\n"},
	} {
		want.SQL += query
		if diff := cmp.Diff(want, Parse("", header+query)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", header, diff)
		}
	}
}

// Whatever the header holds, the query must come through whole.
func FuzzParse(f *testing.F) {
	for _, d := range BuiltIn() {
		f.Add("-- title: " + d.Title + "\n-- cents: revenue\n-- top: 3\n" + d.SQL)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const query = "\nSELECT 1"
		d := Parse("mine", text+query)
		if !strings.HasSuffix(d.SQL, query[1:]) || len(d.SQL) > len(text+query) {
			t.Errorf("the SQL is %q", d.SQL)
		}
		if again := Parse("mine", byteOrderMark+d.SQL); again.SQL != d.SQL {
			t.Errorf("a line of the header was left in %q", d.SQL)
		}
	})
}
