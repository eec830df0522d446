package sqltext

import (
	"strings"
	"testing"
)

// resultColumnCases holds the columns of each query, as they are written, or "" if the text does not show them.
var resultColumnCases = map[string]string{
	"SELECT a, t.B, 1 + c AS d FROM t":                       "a B d",
	`select distinct x AS "Net, total", y AS [order];`:       `"Net, total" [order]`,
	"WITH w (p) AS (SELECT 1, 2) SELECT f(a, b) AS c FROM w": "c",
	"SELECT (SELECT x FROM y) AS a UNION SELECT 2":           "a",
	"SELECT a IS DISTINCT FROM b AS c, d -- , e\nFROM t":     "c d",
	"SELECT rank() OVER (ORDER BY a, b) AS rank LIMIT 1":     "rank",
	"SELECT * FROM t":       "",
	"SELECT a, t.* FROM t":  "",
	"SELECT sum(a) FROM t":  "",
	"SELECT a + b FROM t":   "",
	"SELECT a + t.b FROM t": "",
	"SELECT a b FROM t":     "",
	"SELECT t.a, u.A":       "",
	"SELECT 1":              "",
	"SELECT :top":           "",
	"SELECT 'a'":            "",
	"SELECT a,":             "",
	"VALUES (1)":            "",
	"":                      "",
}

func TestResultColumns(t *testing.T) {
	for sql, want := range resultColumnCases {
		columns, ok := ResultColumns(sql)
		var written []string
		for _, c := range columns {
			written = append(written, c.Written)
		}
		if got := strings.Join(written, " "); got != want || ok != (want != "") {
			t.Errorf("%q has the columns %q, %t; want %q", sql, got, ok, want)
		}
	}
}

func FuzzResultColumns(f *testing.F) {
	for sql := range resultColumnCases {
		f.Add(sql)
	}
	f.Fuzz(func(t *testing.T, sql string) {
		columns, ok := ResultColumns(sql)
		if ok != (len(columns) > 0) {
			t.Fatalf("%d columns, and ok is %t", len(columns), ok)
		}
		for _, c := range columns {
			if !strings.Contains(sql, c.Written) || !Mentions(sql, c.Name) {
				t.Errorf("%+v is not in the query", c)
			}
		}
	})
}
