package render_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tally/tally/cmd/tally/internal/show/render"
)

var awkward = []string{"=1+1", " @x", "<img src=x onerror=y>", "a|b *c* [d](e)", "\x1b[2J\u009b\u202e", "two\nlines", `"_x0041_" & \`}

// tableOf has a row for each name, and the names wherever else text can go.
func tableOf(names ...string) *render.Table {
	return &render.Table{
		Title: strings.Join(names, ""), Notes: names, Empty: "Nothing.", Columns: []string{"name", "n"},
		Subject: []int{0}, Chart: &render.Chart{Bars: 1},
		Rows: func(yield func([]render.Cell, error) bool) {
			for _, name := range names {
				if !yield([]render.Cell{{Kind: render.Text, Text: name}, {Kind: render.Number, Text: "-12345"}}, nil) {
					return
				}
			}
		},
	}
}

func formatNamed(name string) render.Format {
	return render.Formats[slices.IndexFunc(render.Formats, func(f render.Format) bool { return f.Name == name })]
}

func written(t *testing.T, name string, table *render.Table, terminal render.Terminal) string {
	t.Helper()
	var out strings.Builder
	if err := formatNamed(name).Write(&out, table, terminal); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNothingReachesATerminalThatItWouldActOn(t *testing.T) {
	for _, f := range render.Formats {
		if out := written(t, f.Name, tableOf(awkward...), render.Terminal{Width: 80}); !f.Binary && strings.ContainsAny(out, "\x1b\u009b\u202e") {
			t.Errorf("%s: %q", f.Name, out)
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	for name, want := range map[string]string{"html": "&lt;img src=x onerror=y&gt;</td><td class=\"n\">-12,345", "markdown": `| a\|b \*c\* \[d\](e) | -12345 |`} {
		if out := written(t, name, tableOf(awkward...), render.Terminal{}); strings.Contains(out, "<img") || !strings.Contains(out, want) {
			t.Errorf("%s:\n%s", name, out)
		}
	}
}

func TestDataFormatsReadBack(t *testing.T) {
	rows, csvErr := csv.NewReader(strings.NewReader(written(t, "csv", tableOf(awkward...), render.Terminal{}))).ReadAll()
	var objects []struct {
		Name string
		N    int
	}
	jsonErr := json.Unmarshal([]byte(written(t, "json", tableOf(awkward...), render.Terminal{})), &objects)
	book, xlsxErr := excelize.OpenReader(strings.NewReader(written(t, "xlsx", tableOf(awkward...), render.Terminal{})))
	if err := errors.Join(csvErr, jsonErr, xlsxErr); err != nil {
		t.Fatal(err)
	}
	sheet, _ := book.GetRows("Report")
	about, _ := book.GetRows("About")
	for i, name := range awkward {
		if objects[i].Name != name || objects[i].N != -12345 {
			t.Errorf("json: %v", objects[i])
		}
		inSheet := name
		if strings.Contains(name, "\x1b") {
			inSheet = render.Visible(name)
		}
		if !slices.Equal(sheet[i+1], []string{inSheet, "-12345"}) || about[i+1][0] != inSheet {
			t.Errorf("xlsx: %q, %q", sheet[i+1], about[i+1])
		}
		if i < 2 {
			name = "'" + name
		}
		if !slices.Equal(rows[i+1], []string{name, "-12345"}) {
			t.Errorf("csv: %q", rows[i+1])
		}
	}
}

func TestNoRows(t *testing.T) {
	for name, want := range map[string]string{
		"answer": "NONE\n", "table": "Nothing.\n", "csv": "name,n\n", "json": "[]\n", "markdown": "Nothing.\n", "html": "</html>\n",
	} {
		if out := written(t, name, tableOf(), render.Terminal{}); !strings.HasSuffix(out, want) {
			t.Errorf("%s: %q", name, out)
		}
	}
}

func TestNoColumns(t *testing.T) {
	for rows, wantJSON := range []string{"[]\n", "[\n  {}\n]\n"} {
		table := &render.Table{Rows: func(yield func([]render.Cell, error) bool) {
			if rows > 0 {
				yield(nil, nil)
			}
		}}
		for _, f := range render.Formats {
			out := written(t, f.Name, table, render.Terminal{Width: 80})
			var ok bool
			switch f.Name {
			case "json":
				ok = out == wantJSON
			case "html":
				ok = strings.HasSuffix(out, "</html>\n")
			case "xlsx":
				sheet := firstSheet(t, out)
				ok = strings.HasSuffix(sheet, "</worksheet>") && !strings.Contains(sheet, "<cols>")
			default:
				ok = strings.TrimSpace(out) == "" || f.Name == "answer" && out == "NONE\n"
			}
			if !ok {
				t.Errorf("%s with %d rows: %q", f.Name, rows, out)
			}
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestEndlessRowsAreStreamedUntilWritingFails(t *testing.T) {
	endless := &render.Table{Columns: []string{"n"}, Rows: func(yield func([]render.Cell, error) bool) {
		for yield([]render.Cell{{Kind: render.Number, Text: "1"}}, nil) {
		}
	}}
	for _, f := range render.Formats {
		// A workbook is written only once it is whole.
		table := endless
		if f.Binary {
			table = tableOf("Mint")
		}
		if err := f.Write(fullDisk{}, table, render.Terminal{}); !errors.Is(err, errFull) {
			t.Errorf("%s: %v", f.Name, err)
		}
	}
}

func TestOnlyThousandsGetCommas(t *testing.T) {
	for number, want := range map[string]string{"999": "999", "-1234567.8912": "-1,234,567.8912", "1e+21": "1e+21", "9e999": "9e999"} {
		table := tableOf()
		table.Rows = render.Rows([][]render.Cell{{render.TextCell("Mint"), {Kind: render.Number, Text: number}}})
		if page := written(t, "html", table, render.Terminal{}); !strings.Contains(page, ">"+want+"</td>") {
			t.Errorf("%s is not shown as %s", number, want)
		}
	}
}

func TestAFigureAppearsOnceWithItsBar(t *testing.T) {
	page := written(t, "html", tableOf("Mint"), render.Terminal{})
	if strings.Count(page, "12,345") != 1 || !strings.Contains(page, `<tr><td>Mint</td><td class="n">-12,345</td><td class="bar"><svg`) {
		t.Error(page)
	}
}

func TestLongRankingsFold(t *testing.T) {
	table := tableOf("a", "b", "c")
	table.Fold = 1
	page := written(t, "html", table, render.Terminal{})
	if strings.Count(page, `<tr class="more">`) != 2 || !strings.Contains(page, "<tr><td>a<") || !strings.Contains(page, "<summary>2 more") {
		t.Error(page)
	}
}
