package dataset_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

func TestShapes(t *testing.T) {
	want := map[string]string{
		"flavors": "name",
		"sales":   "kiosk flavor scoops date? time? receipt? revenue? price?",
		"diary":   "runner type distance date? time? activity_id? duration?",
		"pages":   "page_code title",
		"visits":  "page_code visit_id? views? date? time?",
	}
	if len(dataset.All) != len(want) {
		t.Errorf("there are %d tables", len(dataset.All))
	}
	for _, table := range dataset.All {
		var fields []string
		for _, f := range table.Shape(nil).Fields {
			if f.Optional {
				f.Name += "?"
			}
			fields = append(fields, f.Name)
		}
		if got := strings.Join(fields, " "); got != want[table.Name] {
			t.Errorf("%s has %q, want %q", table.Name, got, want[table.Name])
		}
		if got := table.IsCatalogue(); got != (table == dataset.Flavors || table == dataset.Pages) {
			t.Errorf("%s: IsCatalogue is %v", table.Name, got)
		}
	}
}

func TestHeadersOfCommonExports(t *testing.T) {
	for _, c := range []struct {
		table *dataset.Table
		text  string
		want  []int // each field's column, or -1
	}{
		{dataset.Flavors, "Price,Flavour\n2,Mint\n", []int{1}},
		{dataset.Sales, "Order Date,Store,Name,Product,Qty\n2026-03-01,Park,Ada,Mint,2\n", []int{1, 3, 4, 0}},
		{dataset.Sales, "Товар;Кол-во;Магазин\nПломбир;2;Парк\n", []int{2, 0, 1, -1}},
		{dataset.Diary, "Type,Activity Type,Athlete,Distance (km),Time\nx,Run,Ada,5,0:30:00\n", []int{2, 1, 3, -1}},
		{dataset.Pages, "Address,Status,Title 1\n/a,200,Home\n", []int{0, 2}},
		{dataset.Visits, "Page path,Sessions,Views\n/a,1,2\n", []int{0, -1, 2, -1}},
	} {
		file, err := input.Open(io.NewSectionReader(strings.NewReader(c.text), 0, int64(len(c.text))), input.Options{})
		if err != nil {
			t.Fatal(err)
		}
		table, err := columns.Find(file, c.table.Shape(nil), columns.Options{})
		if err != nil {
			t.Fatalf("%q: %v", c.text, err)
		}
		var got []int
		for _, source := range table.Sources[:len(c.want)] {
			got = append(got, append(source.Columns, -1)[0])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: the columns are %v, want %v", c.text, got, c.want)
		}
		file.Close()
	}
}

func TestParse(t *testing.T) {
	kiosk, code, title := &dataset.Sales.Fields[0], &dataset.Pages.Fields[0], &dataset.Pages.Fields[1]
	for _, c := range []struct {
		field      *dataset.Field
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
		if got, err := c.field.ParseText([]byte(c.cell)); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s %q: got %q, %v; want %q, %v", c.field.Name, c.cell, got, err, c.want, c.err)
		}
	}
}
