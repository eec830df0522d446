package report

import (
	"testing"

	"github.com/tally/tally/store/api"
)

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
		{"SELECT 1 AS a", "distance-unit", false},
		{"SELECT as_pace(1, 2)", "distance-unit", true},
		{"-- metres: a\nSELECT 1 AS a", "distance-unit", true},
		{"-- mean-metres: a\nSELECT 1 AS a", "distance-unit", true},
		{"-- seconds-per-km: a\nSELECT 1 AS a", "distance-unit", true},
		{"-- cents: a\nSELECT 1 AS a", "distance-unit", false},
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
