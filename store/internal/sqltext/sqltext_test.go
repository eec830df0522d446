package sqltext_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/sqltext"
)

func TestOnlyCodeHoldsParametersAndSemicolons(t *testing.T) {
	const first = "-- :a;\nSELECT ':b;''', \":c;\", [:d;], e$f /* :g; */, :h, @i, :h"
	if got := sqltext.Parameters(first); !slices.Equal(got, []string{"h", "i"}) {
		t.Errorf("the parameters are %q", got)
	}
	for tail, wantMore := range map[string]bool{"": false, " ;; -- x": false, "; SELECT 2": true} {
		if got, more := sqltext.First(first + tail); got != first || more != wantMore {
			t.Errorf("with %q: %q, %v", tail, got, more)
		}
	}
}

func FuzzQuotedTextStaysText(f *testing.F) {
	f.Add("'; DROP TABLE sales; -- :x\n")
	f.Fuzz(func(t *testing.T, text string) {
		filled := sqltext.Fill(text, func(name string) string { return ":" + name })
		if len(filled) != len(text) {
			t.Errorf("filling made %q of %q", filled, text)
		}
		query := "SELECT " + sqltext.Quote(text) + ", :last"
		got, more := sqltext.First(query)
		if got != query || more || !slices.Equal(sqltext.Parameters(query), []string{"last"}) {
			t.Errorf("%q escaped from %s", text, query)
		}
	})
}

func TestReads(t *testing.T) {
	for sql, want := range map[string]bool{
		"SELECT 1 FROM t":                                           true,
		`SELECT 1 FROM a, "T" AS x`:                                 true,
		"SELECT 1 WHERE 2 IN t":                                     true,
		"SELECT 'FROM t' AS t -- FROM t":                            false,
		"SELECT 1 FROM main.t":                                      false,
		"WITH t AS (SELECT 1) SELECT * FROM t":                      false,
		"WITH a AS (SELECT * FROM t), t (x) AS (SELECT 1) SELECT 1": false,
		"SELECT * FROM (WITH t AS (SELECT 1) SELECT * FROM t)":      false,
		"SELECT * FROM (WITH t AS (SELECT 1) SELECT * FROM t), t":   true,
		"SELECT * FROM t, (WITH t AS (SELECT 1) SELECT * FROM t)":   true,
	} {
		if got := len(sqltext.Reads(sql, []string{"t"})) == 1; got != want {
			t.Errorf("%s: reads t is %v", sql, got)
		}
	}
}

func TestMayRead(t *testing.T) {
	for sql, want := range map[string]bool{
		"SELECT count(*), 2 * 3 FROM t":  false,
		"SELECT t.* FROM t":              true,
		"SELECT [Kiosk] FROM t":          true,
		"SELECT 1 FROM t NATURAL JOIN u": true,

		"SELECT *, kiosk FROM u, (SELECT sum(n) FROM t)":       false,
		"WITH a AS (SELECT n FROM t) SELECT kiosk FROM a, u":   false,
		"SELECT (SELECT kiosk) FROM t":                         true,
		"SELECT kiosk FROM (SELECT 1), (t JOIN u)":             true,
		"SELECT (SELECT n FROM t), (SELECT max(kiosk) FROM t)": true,
		"SELECT 1 WHERE ('Pier', 2) IN t":                      true,
	} {
		if sqltext.MayRead(sql, "t", "kiosk") != want {
			t.Errorf("%s: may read kiosk is %v", sql, !want)
		}
	}
}

func TestRewriting(t *testing.T) {
	cte := []string{"a AS (SELECT 1)"}
	brackets := func(args []string) string { return "[" + strings.Join(args, "|") + "]" }
	for _, c := range []struct{ got, want string }{
		{
			sqltext.With("-- x\nSELECT 2", cte),
			"-- x\nWITH a AS (SELECT 1)\nSELECT 2",
		},
		{
			sqltext.With("EXPLAIN with recursive b AS (1) SELECT 2", cte),
			"EXPLAIN with recursive a AS (SELECT 1),\nb AS (1) SELECT 2",
		},
		{
			sqltext.Expand("f(g(1, 2), F(3)), 'f(4)', f, f(", "f", brackets),
			"[g(1, 2)|[3]], 'f(4)', f, f(",
		},
		{
			sqltext.Rename("SELECT 'old', older FROM Old, [OLD]", "old", "new"),
			`SELECT 'old', older FROM "new", "new"`,
		},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func FuzzAnyTextCanBeScanned(f *testing.F) {
	f.Add("EXPLAIN QUERY PLAN WITH t (x) AS (SELECT f(1, (2))) SELECT * FROM t)")
	f.Add(`SELECT sum(x) FILTER (WHERE 1) OVER w, (SELECT sum(sum(x)) OVER ()), 1 AS x`)
	f.Add(`CREATE TABLE t ("a""b" ANY, c INT CHECK (c IN (1, 2)), UNIQUE (c)) STRICT`)
	f.Fuzz(func(t *testing.T, text string) {
		sqltext.Verb(text)
		sqltext.Reads(text, []string{"t"})
		sqltext.Expand(text, "f", func([]string) string { return "0" })
		sqltext.ExpandSums(text, "x", func(sum sqltext.Sum) string { return sum.Of("0") })
		sqltext.Aliased(text, "x")
		sqltext.WithoutStrict(text, []sqltext.ColumnChange{{Type: "A", Constraint: "B"}, {Constraint: "C"}})
		if got := sqltext.With(text, nil); got != text {
			t.Errorf("adding no CTE made %q of %q", got, text)
		}
		if got := sqltext.With(text, []string{"a"}); len(got) < len(strings.ReplaceAll(text, " ", "")) {
			t.Errorf("adding CTEs lost some of %q", text)
		}
	})
}
