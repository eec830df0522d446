package fields_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/fields"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/tables"
)

func TestShapes(t *testing.T) {
	want := map[string]string{
		"flavors": "name",
		"sales":   "kiosk flavor scoops date? time? receipt? revenue? price?",
		"diary":   "runner type distance date? time? activity_id? duration?",
		"pages":   "page_code title",
		"visits":  "page_code visit_id? views? date? time?",
	}
	if len(tables.All) != len(want) {
		t.Errorf("there are %d tables", len(tables.All))
	}
	for _, table := range tables.All {
		var names []string
		for _, f := range fields.Shape(table, nil).Fields {
			if f.Optional {
				f.Name += "?"
			}
			names = append(names, f.Name)
		}
		if got := strings.Join(names, " "); got != want[table.Name] {
			t.Errorf("%s has %q, want %q", table.Name, got, want[table.Name])
		}
		if got := table.IsCatalogue(); got != (table == tables.Flavors || table == tables.Pages) {
			t.Errorf("%s: IsCatalogue is %v", table.Name, got)
		}
	}
}

func TestHeadersOfCommonExports(t *testing.T) {
	for _, c := range []struct {
		table *tables.Table
		text  string
		want  []int // each field's column, or -1
	}{
		{tables.Flavors, "Price,Flavour\n2,Mint\n", []int{1}},
		{tables.Sales, "Order Date,Store,Name,Product,Qty\n2026-03-01,Park,Ada,Mint,2\n", []int{1, 3, 4, 0}},
		{tables.Sales, "Товар;Кол-во;Магазин\nПломбир;2;Парк\n", []int{2, 0, 1, -1}},
		{tables.Diary, "Type,Activity Type,Athlete,Distance (km),Time\nx,Run,Ada,5,0:30:00\n", []int{2, 1, 3, -1}},
		{tables.Pages, "Address,Status,Title 1\n/a,200,Home\n", []int{0, 2}},
		{tables.Visits, "Page path,Sessions,Views\n/a,1,2\n", []int{0, -1, 2, -1}},
	} {
		file, err := input.Open(io.NewSectionReader(strings.NewReader(c.text), 0, int64(len(c.text))), input.Options{})
		if err != nil {
			t.Fatal(err)
		}
		table, err := columns.Find(file, fields.Shape(c.table, nil), columns.Options{})
		if err != nil {
			t.Fatalf("%q: %v", c.text, err)
		}
		var got []int
		for _, origin := range table.Origins[:len(c.want)] {
			got = append(got, append(origin.Columns, -1)[0])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: the columns are %v, want %v", c.text, got, c.want)
		}
		file.Close()
	}
}

func TestParse(t *testing.T) {
	kiosk, code, title := &tables.Sales.Fields[0], &tables.Pages.Fields[0], &tables.Pages.Fields[1]
	for _, c := range []struct {
		field      *tables.Field
		cell, want string
		err        error
	}{
		{kiosk, " Old   Town ", "Old Town", nil},
		{kiosk, " ", "", cell.ErrBlank},
		{kiosk, "caf\xe9", "", cell.ErrEncoding},
		{code, "https://school.example/A?b", "https://school.example/A?b", nil},
		{code, "", "", cell.ErrBlank},
		{title, " Open  day ", "Open  day", nil},
		{title, "", "", nil},
	} {
		if got, err := fields.ParseText(c.field, []byte(c.cell)); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s %q: got %q, %v; want %q, %v", c.field.Name, c.cell, got, err, c.want, c.err)
		}
	}
}
