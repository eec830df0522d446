package store_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/tally/tally/store"
)

// fuzzLoad checks that any bytes are either refused as bad input or stored. If they are stored, the totals must match
// the rows, and a second load must add nothing. The seeds are listed by table.
func fuzzLoad(f *testing.F, o options, seeds map[string][]string) {
	tables := []string{"sales", "diary", "visits", "pages", "flavors"}
	for i, table := range tables {
		for _, seed := range seeds[table] {
			f.Add(uint8(i), []byte(seed))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		table := tables[int(which)%len(tables)]
		input := store.Source{Name: "in", Reader: bytes.NewReader(content)}
		preview, err := store.DryRun(t.Context(), table, input, o)
		if errors.Is(err, store.ErrBadInput) {
			return
		}
		must(t, err)
		if preview.Count == 0 {
			return
		}
		db := inMemory(t)
		first := db.loadWith(table, "", string(content), o)
		second := db.loadWith(table, "", string(content), o)
		equal(t, "rows after a second load", second.Total, first.Total)
		db.expectSound()
	})
}

func FuzzCounted(f *testing.F) {
	fuzzLoad(f, options{Input: "counted"}, map[string][]string{
		"sales":  {"2 2\na\nB\nk a 1\nk b 0\n1\nk\n", "2000000000 1\n"},
		"diary":  {"\ufeff2\r\na r 5\r\n\r\nb\tr NA\r\n1\r\nr"},
		"visits": {"2 2\n1 p\n2 q\np a b a\nq Ж | c\n"},
	})
}

func FuzzTable(f *testing.F) {
	fuzzLoad(f, options{SkipBad: true}, map[string][]string{
		"sales": {
			"Title\n\nShop;Item;Qty;Date\na;b;1 200;1.3.2026\nИтого;;1 200;\n",
			`{"kiosk":"a","flavor":"b","scoops":1}`,
		},
		"diary":   {"runner,type,Distance (km),date\n,,km,\na,\"r\nr\",5.1,\"Oct 6, 2022, 11:19:20 PM\"\n"},
		"visits":  {"# x\npage,views\n/a?b,2\n,2\n", logLine + `"GET /a%20b HTTP/1.1" 200 1 "-" "x"`},
		"pages":   {"url\ttitle\nhttp://a.example/b\tOpen day | Hill\n"},
		"flavors": {"mint\nRum, raisin\n"},
	})
}
