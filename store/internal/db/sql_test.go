package db

import (
	"errors"
	"slices"
	"strings"
	"testing"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/problem"
)

func TestRowsPerRun(t *testing.T) {
	for count, want := range map[int]int{0: 1, 3: 1, 4: 2, 100: 10, 16_383: 127, 16_384: 128, 1_000_000: 128} {
		if got := rowsPerRun(count); got != want {
			t.Errorf("%d rows go %d at a time, want %d", count, got, want)
		}
	}
}

func TestBulkStoresEveryRowInOrder(t *testing.T) {
	// In this order, a parameter goes from each kind of value to another, or keeps the one that it has.
	values := []Value{{}, Int(7), {}, {}, Str(""), Int(0), Str("x"), Str("x"), Int(-1), Str("y"), {}}
	for _, count := range []int{0, 1, 11, 256, 257, itemsAtOnce + 1} {
		var want []Value
		for i := range count {
			want = append(want, values[i%len(values)])
		}
		tx := scratchTx(t)
		changed, err := BulkEach(tx, "INSERT INTO t "+ValuesList, want, func(cells []Value, v Value) []Value {
			return append(cells, v, Int(1))
		})
		must(t, err)
		var got []Value
		must(t, tx.ScanAll("SELECT a FROM t ORDER BY rowid", func(r Row) error {
			got = append(got, r.Value(0))
			return nil
		}))
		if changed != int64(count) || !slices.Equal(got, want) {
			t.Errorf("of %d rows, %d were counted and %d stored, or some differ", count, changed, len(got))
		}
	}
}

func TestBulkReportsARefusedRow(t *testing.T) {
	_, err := scratchTx(t).BulkValues("INSERT INTO t "+ValuesList, 2, []Value{Int(1), Str("refused")})
	if !IsConstraint(err) {
		t.Errorf("got %v, want a constraint's error", err)
	}
}

func TestQueryOnlyReads(t *testing.T) {
	tx := scratchTx(t)
	for sql, want := range map[string]error{
		"SELECT a FROM t":                    nil,
		"-- why\nVALUES (1)":                 nil,
		"EXPLAIN QUERY PLAN SELECT a FROM t": nil,
		"PRAGMA main.table_info(t)":          nil,
		"PRAGMA foreign_keys = 0":            errWrites,
		"WITH x AS (SELECT 1) DELETE FROM t": errWrites,
		"ATTACH ':memory:' AS other":         errWrites,
		"COMMIT":                             errWrites,
		"SELECT ?":                           errUnnamedParameter,
		"SELECT ?1":                          errUnnamedParameter,
	} {
		if _, err := tx.Query(sql, nil); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", sql, err, want)
		}
	}
}

func TestALiteralReadsBackAsItsValue(t *testing.T) {
	tx := scratchTx(t)
	for _, v := range []Value{
		{}, Int(3), Int(-3), Str(""), Str("it's\n"), {Kind: api.Blob, Text: "\x00\xff"},
		{Kind: api.Real, Real: 2}, {Kind: api.Real, Real: -0.5}, {Kind: api.Real, Real: 1e21},
	} {
		result, err := tx.Query("SELECT "+Literal(v)+", :v, 0-"+Literal(v)+" IS 0-:v", map[string]Value{"v": v})
		must(t, err)
		var got []Value
		for row, err := range result.Rows {
			must(t, err)
			got = append(got, row...)
		}
		if want := []Value{v, v, Bool(true)}; !slices.Equal(got, want) {
			t.Errorf("%s: got %#v", Literal(v), got)
		}
	}
}

func TestExplain(t *testing.T) {
	d := New("tally.db", 0, noUpkeep{})
	for code, want := range map[int]string{
		sqlite3.SQLITE_BUSY:        "still locked after 0s",
		sqlite3.SQLITE_NOTADB:      "not a tally database",
		sqlite3.SQLITE_CORRUPT:     "the database is damaged: why",
		sqlite3.SQLITE_FULL:        "free some space",
		sqlite3.SQLITE_IOERR_WRITE: "free some space",
		sqlite3.SQLITE_ERROR:       "`tally check`",
		sqlite3.SQLITE_PERM:        "why",
	} {
		explained, ok := errors.AsType[*problem.Error](d.explain(cError{code: code, text: "why"}))
		if !ok {
			t.Fatalf("code %d is not explained", code)
		}
		if said := explained.Error() + explained.Problems[0].Hint; !strings.Contains(said, want) {
			t.Errorf("code %d is explained as %q, want %q", code, said, want)
		}
	}
}
