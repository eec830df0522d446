package columns_test

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/problem"
)

var stock = columns.Shape{Row: "item", Fields: []columns.Field{
	{Name: "item", Preferred: language.Of("itemname"), Usual: language.Of("product"), Weak: language.Of("name")},
	{Name: "weight", Usual: language.Of("mass"), Weak: language.Of("size"), Fits: notation.LooksLikeNumber},
}}

func find(t *testing.T, text string, shape columns.Shape, options columns.Options) (*columns.Table, error) {
	t.Helper()
	file, err := input.Open(io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(file.Close)
	return columns.Find(file, shape, options)
}

// values returns the rows with | between their fields, and a row that does not fit as its fault.
func values(t *testing.T, table *columns.Table) string {
	t.Helper()
	rows, err := table.Open()
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for {
		r, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return strings.Join(lines, "; ")
		} else if err != nil {
			t.Fatal(err)
		}
		if !table.Where.Passes(r) {
			continue
		}
		var fields []string
		for i := range table.Origins {
			fields = append(fields, string(table.Origins[i].Text(r)))
		}
		lines = append(lines, cmp.Or(r.Fault, strings.Join(fields, "|")))
	}
}

func TestTablesThatAreFound(t *testing.T) {
	type flags = map[string]string
	for _, c := range []struct {
		name, text string
		options    columns.Options
		want       string
	}{
		{name: "any order and case", text: "WEIGHT,Item\n2, nail \n", want: "nail|2"},
		{name: "preferred beats own name", text: "item,itemName,weight\na,b,2\n", want: "b|2"},
		{name: "own name beats alias", text: "product,item,weight\na,b,2\n", want: "b|2"},
		{name: "alias beats weak", text: "name,product,weight\na,b,2\n", want: "b|2"},
		{name: "plain beats qualified", text: "item,Weight (net),weight\na,1,2\n", want: "a|2"},
		{name: "weak that fits", text: "name,size\na,2\n", want: "a|2"},
		{name: "preamble", text: "Stock report\n\nitem;weight\na;2,5\n", want: "a|2,5"},
		{name: "title and comment", text: "# note\nStock\nitem,weight\na,1\n", want: "a|1"},
		{name: "rule under the header", text: "item,weight\n---,---\na,1\n", want: "a|1"},
		{name: "units under the header", text: "item,weight\n,pcs\na,1\n", want: "a|1"},
		{name: "equal candidates that agree", text: "item,mass,Mass\na,1,1.0\nb,2,\n", want: "a|1; b|2"},
		{
			name: "repeated header, gap and comment",
			text: "item,weight\na,1\n\n# note\nitem,weight\nb,2\n",
			want: "a|1; b|2",
		},
		{
			name: "a cell too many",
			text: "item,weight\na,1\nb,2,5\n",
			want: `a|1; "5" stands in column 3, past the last of the 2 columns`,
		},
		{
			name:    "joined columns",
			text:    "make,model,weight\na,b,2\n",
			options: columns.Options{Map: flags{"item": "make+#2"}},
			want:    "a b|2",
		},
		{
			name:    "a range of columns",
			text:    "item,x.,y,z\na,1,2,3\n",
			options: columns.Options{Map: flags{"weight": "x...z"}, AcrossField: "weight"},
			want:    "a|1 2 3",
		},
		{
			name:    "constant",
			text:    "item,weight\na,2\n",
			options: columns.Options{Set: flags{"item": "z"}},
			want:    "z|2",
		},
		{
			name:    "no header",
			text:    "2,a\n3,b\n",
			options: columns.Options{NoHeader: true, Map: flags{"item": "#2", "weight": "#1"}},
			want:    "a|2; b|3",
		},
		{
			name:    "no header, below a comment",
			text:    "# note\n2,a,x\n",
			options: columns.Options{NoHeader: true, Map: flags{"item": "#2", "weight": "#1"}},
			want:    "a|2",
		},
		{
			name:    "blanks filled from above, or from the name of their group",
			text:    "item,weight\na,1\n,2\nb,\n,3\n",
			options: columns.Options{Fill: []string{"item"}},
			want:    "a|1; a|2; b|3",
		},
		{
			name: "values of one column are alternatives",
			text: "item,weight,bin\na,1,X\nb,2,y\nc,3,z\nd,4,x\n",
			options: columns.Options{Where: []columns.Condition{
				{Column: "bin", Value: "x"},
				{Column: "Bin", Value: "y"},
				{Column: "item", Value: "d", Negated: true},
			}},
			want: "a|1; b|2",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			table, err := find(t, c.text, stock, c.options)
			if err != nil {
				t.Fatal(err)
			}
			if got := values(t, table); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTablesThatAreRefused(t *testing.T) {
	for _, c := range []struct {
		text    string
		options columns.Options
		line    int
		cause   string
	}{
		{text: "item,colour\na,red\n", line: 1, cause: "no column for weight"},
		{text: "item,size\na,large\n", line: 1, cause: "no column for weight"},
		{text: "item,mass,Mass\na,1,2\n", line: 1, cause: `weight could be column #2 "mass" or #3 "Mass"`},
		{text: "a,1\nb,2\nitem,weight\nc,3\n", line: 2, cause: "rows of data stand above the header"},
		{
			text:    "item,weight\na,1\n",
			options: columns.Options{Where: []columns.Condition{{Column: "bin"}}},
			line:    1,
			cause:   `names "bin"`,
		},
		{
			text:    "a,1\nb,2\n",
			options: columns.Options{Map: map[string]string{"item": "#1", "weight": "#2"}},
			line:    1,
			cause:   "does not look like a header",
		},
	} {
		_, err := find(t, c.text, stock, c.options)
		fault, ok := errors.AsType[*problem.Problem](err)
		if !ok || fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) {
			t.Errorf("%q: got %v, want line %d: %s", c.text, err, c.line, c.cause)
		}
	}
}

func TestPlainList(t *testing.T) {
	list := columns.Shape{Row: "item", MayBeList: true, Fields: stock.Fields[:1]}
	for text, want := range map[string]string{
		"nail\nnut, small\n":      "nail; nut, small",
		"# in stock\nnail\nnut\n": "nail; nut",
		"Item\nnail\n":            "nail",
		"Stock\n\nItem\nnail\n":   "nail",
		"a\nb\n\nItem\nc\n":       "a; b; Item; c",
		"nail\nproduct\nnut\n":    "nail; product; nut",
	} {
		table, err := find(t, text, list, columns.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := values(t, table); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	for header, want := range map[string]string{
		"Unit_Price": "unit price",
		"Receipt #":  "receipt no",
		"RQty":       "r qty",
		"URLs":       "urls",
		"orderID":    "order id",
		"Total €":    "total eur",
	} {
		if got := strings.Join(columns.Words(header), " "); got != want {
			t.Errorf("%s has the words %q, want %q", header, got, want)
		}
	}
}
