package sqltext_test

import (
	"testing"

	"github.com/tally/tally/store/internal/sqltext"
)

func TestWithoutStrict(t *testing.T) {
	changes := []sqltext.ColumnChange{{Type: "NEW"}, {Constraint: "RULE"}}
	for _, c := range []struct{ sql, want string }{
		{"CREATE TABLE t (a INT, b TEXT) STRICT", "CREATE TABLE t (a NEW, b TEXT RULE)"},
		{"CREATE TABLE t (a INT, b TEXT)", "CREATE TABLE t (a NEW, b TEXT RULE)"},
		{"CREATE TABLE t(a INT,b TEXT)strict, without rowid", "CREATE TABLE t(a NEW,b TEXT RULE) WITHOUT ROWID"},
		{`CREATE TABLE "(" ("a""b" "INT", "," TEXT) STRICT`, `CREATE TABLE "(" ("a""b" NEW, "," TEXT RULE)`},
		{"CREATE TABLE t ([a][INT], b TEXT) STRICT", "CREATE TABLE t ([a]NEW, b TEXT RULE)"},
		{
			"CREATE TABLE t (a /* x, y) */ INT CHECK (a IN (1, 2)), b TEXT DEFAULT ',' -- z)\n, UNIQUE (a, b)) STRICT",
			"CREATE TABLE t (a /* x, y) */ NEW CHECK (a IN (1, 2)), b TEXT DEFAULT ',' RULE -- z)\n, UNIQUE (a, b))",
		},
	} {
		if got := sqltext.WithoutStrict(c.sql, changes); got != c.want {
			t.Errorf("%s\nbecomes %s\nwant    %s", c.sql, got, c.want)
		}
	}
}
