package sqltext_test

import (
	"slices"
	"testing"

	"github.com/tally/tally/store/internal/sqltext"
)

func TestExpandSums(t *testing.T) {
	for _, c := range []struct{ sql, want string }{
		{"SELECT sum(x) AS a, sum(y), 'sum(x)'", "SELECT <sum(x)> AS a, sum(y), 'sum(x)'"},
		{"SELECT SUM( t.x -- c\n) a", "SELECT <sum(t.x)> a"},
		{"SELECT sum(x) 'a'", "SELECT <sum(x)> 'a'"},
		{"SELECT sum(x), 1 FROM t", `SELECT <sum(x)> AS "sum(x)", 1 FROM t`},
		{"SELECT * FROM (SELECT sum(x) * 2)", `SELECT * FROM (SELECT <sum(x)> * 2 AS "sum(x) * 2")`},
		{"SELECT 1 FROM t ORDER BY a, sum(x), b", "SELECT 1 FROM t ORDER BY a, <sum(x)>, b"},
		{"SELECT sum(x) FILTER (WHERE y) OVER w AS a", "SELECT <sum(x) FILTER (WHERE y) OVER w> AS a"},
		{"SELECT sum(sum(x)) OVER (ORDER BY y) AS a", "SELECT <sum(<sum(x)>) OVER (ORDER BY y)> AS a"},
		{"SELECT sum(x) over FROM t", "SELECT <sum(x)> over FROM t"},
		{"SELECT sum(DISTINCT x), sum((SELECT x))", "SELECT sum(DISTINCT x), sum((SELECT x))"},
	} {
		got := sqltext.ExpandSums(c.sql, "x", func(sum sqltext.Sum) string { return "<" + sum.Of(sum.Argument) + ">" })
		if got != c.want {
			t.Errorf("%s\nbecomes %s\nwant    %s", c.sql, got, c.want)
		}
	}
}

func TestAliased(t *testing.T) {
	const sql = `WITH a AS (SELECT f(1, 2) AS "A") SELECT a, CAST(b AS a), 1 + a AS a FROM t AS a`
	if got := sqltext.Aliased(sql, "a"); !slices.Equal(got, []string{"f(1, 2)", "1 + a"}) {
		t.Errorf("got %q", got)
	}
}
