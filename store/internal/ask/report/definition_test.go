package report

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/store/api"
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

func TestFlagsThatApply(t *testing.T) {
	for _, c := range []struct {
		sql, flag string
		applies   bool
	}{
		{"SELECT * FROM selected_sales", "kiosk", true},
		{"SELECT * FROM selected_sales", "period", true},
		{"SELECT * FROM selected_sales", "type", false},
		{"SELECT * FROM selected_sales", "top", false},
		{"SELECT * FROM selected_diary", "type", true},
		{"SELECT * FROM selected_visits", "ignore", false},
		{"SELECT * FROM selected_bigrams", "ignore", true},
		{"SELECT * FROM selected_flavors", "kiosk", false},
		{"SELECT 'selected_sales' FROM sales -- FROM selected_sales", "kiosk", false},
		{"WITH selected_sales AS (SELECT 1) SELECT * FROM selected_sales", "kiosk", false},
		{"SELECT 1 LIMIT :top", "top", true},
		{"SELECT :since", "period", true},
		{"SELECT :since", "until", false},
	} {
		err := Parse("mine", c.sql).Check(api.Selection{Since: "2026-03-01", Top: 1}, c.flag)
		if (err == nil) != c.applies {
			t.Errorf("--%s on %s: %v", c.flag, c.sql, err)
		}
	}
}
