package show_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/cmd/tally/internal/show"
)

var (
	// formulas are texts that a spreadsheet would run.
	formulas = []string{"=1+1", " @x"}
	// awkward are texts that mean something to one format or another.
	awkward = append(slices.Clone(formulas),
		"<img src=x onerror=y>", "a|b *c* [d](e)", "\x1b[2J\u009b\u202e", "two\nlines", `"_x0041_" & \`)
)

func number(text string) show.Cell { return show.Cell{Kind: show.Number, Text: text} }

// tableOf has a row for each name, and the names wherever else text can go.
func tableOf(names ...string) *show.Table {
	table := show.List(names, []string{"name", "n"}, func(name string) []show.Cell {
		return []show.Cell{show.TextCell(name), number("-12345")}
	})
	table.Title = strings.Join(names, "")
	table.Notes = names
	table.Empty = "Nothing."
	table.Subject = []int{0}
	table.Chart = &show.Chart{BarColumn: 1}
	return table
}

// columnOf returns a table of one column.
func columnOf(cells ...show.Cell) *show.Table {
	return show.List(cells, []string{"a"}, func(c show.Cell) []show.Cell { return []show.Cell{c} })
}

func formatNamed(t *testing.T, name string) show.Format {
	t.Helper()
	format, ok := show.FormatNamed(name)
	if !ok {
		t.Fatalf("no format is named %q", name)
	}
	return format
}

// written returns a table as it is written to a file.
func written(t *testing.T, format string, table *show.Table) string {
	t.Helper()
	return writtenTo(t, show.Terminal{}, format, table)
}

func writtenTo(t *testing.T, terminal show.Terminal, format string, table *show.Table) string {
	t.Helper()
	var out strings.Builder
	if err := formatNamed(t, format).Write(&out, table, terminal); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNothingReachesATerminalThatItWouldActOn(t *testing.T) {
	for _, format := range show.Formats {
		out := writtenTo(t, show.Terminal{Width: 80}, format.Name, tableOf(awkward...))
		if !format.Binary && strings.ContainsAny(out, "\x1b\u009b\u202e") {
			t.Errorf("%s: %q", format.Name, out)
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	for format, want := range map[string]string{
		"html":     `&lt;img src=x onerror=y&gt;</td><td class="n">-12,345`,
		"markdown": `| a\|b \*c\* \[d\](e) | -12345 |`,
	} {
		out := written(t, format, tableOf(awkward...))
		if strings.Contains(out, "<img") || !strings.Contains(out, want) {
			t.Errorf("%s:\n%s", format, out)
		}
	}
}

func TestCSVReadsBack(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(written(t, "csv", tableOf(awkward...)))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range awkward {
		if slices.Contains(formulas, want) {
			want = "'" + want
		}
		if got := rows[i+1]; !slices.Equal(got, []string{want, "-12345"}) {
			t.Errorf("%q reads back as %q", want, got)
		}
	}
}

func TestJSONReadsBack(t *testing.T) {
	var objects []struct {
		Name string
		N    int
	}
	if err := json.Unmarshal([]byte(written(t, "json", tableOf(awkward...))), &objects); err != nil {
		t.Fatal(err)
	}
	for i, want := range awkward {
		if got := objects[i]; got.Name != want || got.N != -12345 {
			t.Errorf("%q reads back as %v", want, got)
		}
	}
}

func TestNoRows(t *testing.T) {
	for format, ending := range map[string]string{
		"answer":   "NONE\n",
		"table":    "Nothing.\n",
		"csv":      "name,n\n",
		"json":     "[]\n",
		"markdown": "Nothing.\n",
		"html":     "</html>\n",
	} {
		if out := written(t, format, tableOf()); !strings.HasSuffix(out, ending) {
			t.Errorf("%s: %q", format, out)
		}
	}
}

func TestNoColumns(t *testing.T) {
	// Each of these is the text of some formats, without the space around it, for as many rows as its index.
	for rows, texts := range []map[string]string{
		{"answer": "NONE", "table": "", "csv": "", "markdown": "", "json": "[]"},
		{"answer": "", "table": "", "csv": "", "markdown": "", "json": "[\n  {}\n]"},
	} {
		table := &show.Table{Rows: show.Rows(make([][]show.Cell, rows))}
		for format, want := range texts {
			if out := writtenTo(t, show.Terminal{Width: 80}, format, table); strings.TrimSpace(out) != want {
				t.Errorf("%s with %d rows: %q", format, rows, out)
			}
		}
		if out := written(t, "json", table); out != texts["json"]+"\n" {
			t.Errorf("json with %d rows: %q", rows, out)
		}
		if page := written(t, "html", table); !strings.HasSuffix(page, "</html>\n") {
			t.Errorf("html with %d rows: %q", rows, page)
		}
		sheet := firstSheet(t, written(t, "xlsx", table))
		if !strings.HasSuffix(sheet, "</worksheet>") || strings.Contains(sheet, "<cols>") {
			t.Errorf("xlsx with %d rows: %q", rows, sheet)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestEndlessRowsAreStreamedUntilWritingFails(t *testing.T) {
	endless := &show.Table{Columns: []string{"n"}, Rows: func(yield func([]show.Cell, error) bool) {
		for yield([]show.Cell{number("1")}, nil) {
		}
	}}
	for _, format := range show.Formats {
		table := endless
		// A workbook is written only once it is whole.
		if format.Binary {
			table = tableOf("Mint")
		}
		if err := format.Write(fullDisk{}, table, show.Terminal{}); !errors.Is(err, errFull) {
			t.Errorf("%s: %v", format.Name, err)
		}
	}
}
