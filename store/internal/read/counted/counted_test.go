package counted_test

import (
	"slices"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestCountedFileBringsItsCatalogueAndQuery(t *testing.T) {
	f := readtest.Read(t, tables.Sales, "2 1\nmint\nlime\npark mint 3\n1\npier\n", read.Options{})
	got := readtest.Lines(t, f.Rows, 0)
	hasRows := slices.Equal(got, []string{"park mint 3"})
	if !hasRows || f.Catalogue.Count != 2 || !slices.Equal(f.Query, []string{"pier"}) {
		t.Errorf("got %q, %d flavors and the query %q", got, f.Catalogue.Count, f.Query)
	}
}

func TestCountedFiles(t *testing.T) {
	readtest.Check(t, tables.Sales, "scoops", []readtest.Case{
		{Name: "another spelling", Text: "1 1|mint|park MINT 3|0", Want: "3"},
		{Name: "unlisted", Text: "1 1|mint|park lime 3|0", Says: `line 3: flavor: "lime" is not in the file's list`},
		{Name: "two flavors", Text: "1 0|mint lime|0", Says: "line 2: expected one flavor"},
		{Name: "negative", Text: "1 1|mint|park mint -3|0", Says: "is not a whole number"},
		{Name: "a vast count", Text: "1 2000000000|mint", Says: "the file ends before its 2000000000 sales do"},
		{
			Name: "a flag", Text: "1 1|mint|park mint 3|0", Flags: api.LoadOptions{Split: "+"}, Want: "3",
			Says: "--split does not apply",
		},
	})
	readtest.Check(t, tables.Diary, "distance", []readtest.Case{
		{Name: "unknown distance", Text: "2|a run 5|a run NA|0", Want: "5 NULL"},
		{Name: "short line", Text: "1|a run|0", Says: `line 2: expected "runner type distance"`},
	})
	readtest.Check(t, tables.Visits, "page_code", []readtest.Case{
		{Name: "a page twice", Text: "1 2|v p|p a b|p a b", Want: "p"},
		{Name: "two titles", Text: "1 2|v p|p a b|p a c", Says: "line 4: page_code"},
		{Name: "no title", Text: "1 1|v p|p", Says: `line 3: expected "page_code title"`},
	})
}
