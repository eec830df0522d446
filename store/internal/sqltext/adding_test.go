package sqltext

import "testing"

// addingCases say whether the column x adds up, in a table whose column views is a sum.
var addingCases = map[string]bool{
	"SELECT sum(a) AS x FROM t LIMIT :top":                                  true,
	"SELECT count(*) x FROM t LIMIT -1":                                     true,
	`SELECT round(total(t.a * b) / 100.0, 2) AS "X" FROM t`:                 true,
	"SELECT :rate * coalesce(sum(a), 0) - sum(abs(b)) AS x FROM t":          true,
	"SELECT count(*) FILTER (WHERE a > 1) AS x, avg(a) AS y FROM t":         true,
	"SELECT x FROM (SELECT s.y AS x FROM (SELECT sum(a) AS y FROM t) AS s)": true,
	"SELECT sum(y) AS x FROM (SELECT a * b AS y FROM t)":                    true,
	"SELECT iif(count(a) = 0, 0, sum(b)) AS x FROM t":                       true,
	"SELECT views AS x FROM t":                                              true,
	"SELECT a AS x FROM t":                                                  false,
	"SELECT 1 AS x, sum(a) FROM t":                                          false,
	"SELECT avg(a) AS x FROM t":                                             false,
	"SELECT max(views) AS x FROM t":                                         false,
	"SELECT count(DISTINCT a) AS x FROM t":                                  false,
	"SELECT 1.0 * sum(a) / count(*) AS x FROM t":                            false,
	"SELECT sum(a) * sum(b) AS x FROM t":                                    false,
	"SELECT abs(sum(a)) AS x FROM t":                                        false,
	"SELECT sum(a) - target AS x FROM t":                                    false,
	"SELECT sum(a) OVER () AS x FROM t":                                     false,
	"SELECT sum(1.0 * a / whole) AS x FROM t":                               false,
	"SELECT sum(y) AS x FROM (SELECT avg(a) AS y FROM t GROUP BY b)":        false,
	"SELECT (SELECT sum(a) FROM t) AS x FROM u":                             false,
	"SELECT sum(a) AS x FROM t GROUP BY b HAVING x > 5":                     false,
	"SELECT sum(a) AS x FROM t GROUP BY b ORDER BY x DESC LIMIT 5":          false,
	"SELECT sum(a) AS x FROM t UNION ALL SELECT min(a) AS x FROM t":         false,
}

func TestOnlySumsAndCountsAddUp(t *testing.T) {
	for sql, want := range addingCases {
		if got := AddsUp(sql, "x", []string{"views"}); got != want {
			t.Errorf("%s: got %v", sql, got)
		}
	}
	if !AddsUp("SELECT b, SUM(a) FROM t GROUP BY b", "SUM(a)", nil) {
		t.Error("a sum that is named by its text does not add up")
	}
}

func FuzzNothingAddsUpWithoutASum(f *testing.F) {
	for sql := range addingCases {
		f.Add(sql)
	}
	f.Fuzz(func(t *testing.T, sql string) {
		hasSum := Mentions(sql, "sum") || Mentions(sql, "total") || Mentions(sql, "count")
		if AddsUp(sql, "x", nil) && !hasSum {
			t.Errorf("%q adds up", sql)
		}
	})
}
