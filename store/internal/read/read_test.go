package read_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/read/web"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

const (
	sales = "kiosk,flavor,scoops\n"
	dated = "kiosk,flavor,scoops,date\n"
	diary = "runner,type,distance\n"
)

func TestListOfOnlyACommentIsBlank(t *testing.T) {
	readtest.ExpectQuietRows(t, tables.Flavors, "# c,x\n", read.Options{}, "")
}

func TestOwnColumnNamedLikeAPageHidesNoTotal(t *testing.T) {
	flags := api.LoadOptions{Map: []string{"page_code=note"}, Set: []string{"kiosk=k"}}
	options, err := read.ParseOptions(flags, tables.Sales, []string{"page_code"})
	if err != nil {
		t.Fatal(err)
	}
	f := readtest.Read(t, tables.Sales, "flavor,scoops,note\na,1,x\nb,2,y\nTotal,4,\n", options)
	if got := strings.Join(readtest.Lines(t, f.Rows, 0), "; "); got != "k a 1; k b 2" {
		t.Errorf("got %s", got)
	}
}

func TestRows(t *testing.T) {
	for _, c := range []struct {
		name    string
		table   *tables.Table
		text    string
		options read.Options
		want    string
		bad     []int // lines
	}{
		{name: "refund", table: tables.Sales, text: sales + "a,b,-2\n", want: "a b -2"},
		{
			name: "bad rows", table: tables.Sales, text: sales + "a,b,x\na,b,1\n,b,1.5\n", want: "a b 1",
			bad: []int{2, 4},
		},
		{
			name: "a later day decides", table: tables.Sales, text: dated + "a,b,1,01/02/2026\na,b,1,13/02/2026\n",
			want: "a b 1 2026-02-01; a b 1 2026-02-13",
		},
		{
			name: "a later month decides", table: tables.Sales, text: dated + "a,b,1,01/02/2026\na,b,1,01/13/2026\n",
			want: "a b 1 2026-01-02; a b 1 2026-01-13",
		},
		{name: "closing total", table: tables.Sales, text: sales + "a,b,1\na,c,2\nTotal,,3\n", want: "a b 1; a c 2"},
		{
			name: "total among the rows", table: tables.Sales, text: sales + "a,b,1\nTotal,,7\na,c,2\n",
			want: "a b 1; a c 2", bad: []int{3},
		},
		{
			name: "flavor named like a total", table: tables.Sales, text: sales + "a,b,1\na,Total Eclipse,5\n",
			want: "a b 1; a Total Eclipse 5",
		},
		{
			name: "units in cells", table: tables.Diary, text: diary + "a,run,1 mi\na,run,NA\n",
			want: "a run 1609; a run NA",
		},
		{
			name: "units by type", table: tables.Diary, text: diary + "a,run,5.1\na,Swim,750\na,run,0\n",
			want: "a run 5100; a Swim 750; a run NA",
			options: read.Options{Watch: watch.Options{
				Units:   map[string]notation.Unit{"": notation.Kilometre, "swim": notation.Metre},
				Missing: []string{"0"},
			}},
		},
		{name: "address", table: tables.Visits, text: "url,id\nhttps://school.example/a?b,v1\n", want: "/a v1 1"},
		{
			name: "address with its query", table: tables.Visits, text: "url,id\n/a?b,v1\n",
			options: read.Options{Web: web.Options{KeepQuery: true}}, want: "/a?b v1 1",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := readtest.Read(t, c.table, c.text, c.options)
			bad := readtest.BadLines(f)
			got := strings.Join(readtest.Lines(t, f.Rows, 0), "; ")
			if got != c.want || !slices.Equal(bad, c.bad) {
				t.Errorf("got %q with bad lines %v, want %q with %v", got, bad, c.want, c.bad)
			}
		})
	}
}

func twoRowHeader(t *testing.T) string {
	book := excelize.NewFile()
	err := errors.Join(
		book.SetSheetRow("Sheet1", "A1", &[]any{"kiosk", "flavor", "March"}),
		book.SetSheetRow("Sheet1", "C2", &[]any{"scoops"}),
		book.SetSheetRow("Sheet1", "A3", &[]any{"P", "a", "XX"}),
		book.MergeCell("Sheet1", "A1", "A2"),
		book.MergeCell("Sheet1", "B1", "B2"),
	)
	var saved strings.Builder
	if err := errors.Join(err, book.Write(&saved)); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

// Each bad row holds "XX", which is mended to 7.
func TestMendedRejectsLoad(t *testing.T) {
	for _, c := range []struct {
		name    string
		table   *tables.Table
		text    string
		options read.Options
		want    string
	}{
		{
			name: "W3C fields that change", table: tables.Visits, want: "/a  1 2026-03-07; /c  1 2026-03-02",
			text: "#Fields: date cs-uri-stem\n2026-03-XX /a\n2026-03-01 /b\n#Date: 2026-03-02 00:00:00\n" +
				"#Fields: cs-uri-stem time\n/c XX:00\n",
		},
		{name: "a header of two rows", table: tables.Sales, text: twoRowHeader(t), want: "P a 7"},
		{name: "a row of units", table: tables.Diary, text: diary + ",,km\na,run,5\nb,run,XX\n", want: "b run 7000"},
		{
			name: "filled cells", table: tables.Sales, text: "kiosk;flavor;scoops\nP;a;XX\nQ;b;1\n;c;XX\n",
			want:    "P a 7; Q c 7",
			options: read.Options{Columns: columns.Options{Fill: []string{"kiosk"}}},
		},
		{
			name: "JSON over several lines", table: tables.Sales, want: "P a 7; Q b 7",
			text: `[{"kiosk":"P","flavor":"a","scoops":"XX"},` + "\n" + `{"kiosk":"Q",` + "\n" +
				`"flavor":"b","scoops":"XX"}]`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := readtest.Read(t, c.table, c.text, c.options)
			rejects, err := io.ReadAll(f.Rejects)
			if err != nil {
				t.Fatal(err)
			}
			mended := strings.ReplaceAll(string(f.RejectsHeader)+string(rejects), "XX", "7")
			readtest.ExpectQuietRows(t, c.table, mended, c.options, c.want)
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		table *tables.Table
		text  string
		line  int
		cause string
	}{
		{tables.Sales, dated + "a,b,1,01/02/2026\n", 2, "could start with the day or the month"},
		{tables.Sales, dated + "a,b,1,13/02/2026\na,b,1,02/13/2026\n", 2, "on line 3 starts with the month"},
		{tables.Diary, diary + "a,run,5.1\n", 2, "plainly not metres"},
		{tables.Sales, "1 2\nmint\npark mint 1\n", 3, "the file ends before"},
		{tables.Sales, "1 1\nmint\npark lime 1\n", 3, "not in the file's list"},
		{tables.Diary, "1\nada run 5\n1\nrun\nwalk\n", 5, "more lines follow"},
	} {
		_, err := readtest.Try(t, c.table, c.text, read.Options{})
		fault, ok := errors.AsType[*problem.Problem](err)
		if !ok || fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) {
			t.Errorf("%q: got %v, want line %d: %s", c.text, err, c.line, c.cause)
		}
	}
}

func TestManyRowsKeepTheirOrder(t *testing.T) {
	const rows = 140_000
	text := []byte(sales)
	want := make([]string, rows)
	for i := range rows {
		text = fmt.Appendf(text, "k%d,f%d,%d\n", i%1000, i%7, i)
		want[i] = fmt.Sprintf("k%d f%d %d", i%1000, i%7, i)
	}
	f := readtest.Read(t, tables.Sales, string(text), read.Options{})
	for _, from := range []int64{0, 70_000, rows} {
		if !slices.Equal(readtest.Lines(t, f.Rows, from), want[from:]) {
			t.Errorf("the rows from %d on differ", from)
		}
	}
}
