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

func find(t *testing.T, table *tables.Table, text string) *columns.Table {
	t.Helper()
	file, err := input.Open(io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))), input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(file.Close)
	found, err := columns.Find(file, fields.Shape(table, nil), columns.Options{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return found
}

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
		table := find(t, c.table, c.text)
		var got []int
		for _, origin := range table.Origins[:len(c.want)] {
			got = append(got, append(origin.Columns, -1)[0])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: the columns are %v, want %v", c.text, got, c.want)
		}
	}
}

// Each case adds some columns to those that its table needs, and says which of them the field is taken from.
func TestColumnsThatAreChosen(t *testing.T) {
	needed := map[*tables.Table][2]string{
		tables.Sales: {"kiosk,flavor,scoops,", "Park,Mint,2,"},
		tables.Diary: {"runner,type,distance,", "Ada,Run,5,"},
	}
	for _, c := range []struct {
		table             *tables.Table
		field, text, want string
	}{
		{tables.Sales, "date", "Booked\n2026-03-01", "Booked"},
		{tables.Sales, "date", "Booked\n46082", ""},
		{tables.Sales, "date", "Booked at\n46082", "Booked at"},
		{tables.Sales, "date", "Best before\n2026-03-01", ""},
		{tables.Sales, "date", "Shipped,Booked\n2026-03-02,2026-03-01", "Booked"},
		{tables.Sales, "date", "Shipped\n2026-03-02", "Shipped"},
		{tables.Diary, "date", "Timestamp,When was it?\n2026-03-02 10:00,2026-03-01", "When was it?"},
		{tables.Diary, "date", "Timestamp,When did you run?\n2026-03-02 10:00,2026-03-01", "When did you run?"},
		{tables.Diary, "date", "Timestamp,When did it end?\n2026-03-02 10:00,2026-03-01", "Timestamp"},
		{tables.Sales, "date", "Booked,Pay out,Kaufende\n2026-03-01,2026-03-02,2026-03-03", "Booked"},
		{tables.Diary, "date", "Timestamp,Next race\n2026-03-02 10:00,2026-05-01", "Timestamp"},

		{tables.Sales, "time", "Date,Time\n2026-03-01,10:15", "Time"},
		{tables.Sales, "time", "Date,Time\n2026-03-01 10:15,10:15", ""},
		{tables.Sales, "time", "Date,Hour\n2026-03-01,14", "Hour"},
		{tables.Sales, "time", "Date,Time\n2026-03-01,14", ""},
		{tables.Sales, "time", "Date,Created at\n2026-03-01,2026-03-01 10:15", "Created at"},
		{tables.Sales, "time", "Date,Created at\n2026-03-01,2026-03-02 10:15", ""},

		{tables.Sales, "receipt", "Order,No. of bill\n7,8", "No. of bill"},
		{tables.Sales, "receipt", "Order ID,Receipt No,Receipt ID\n7,8,9", "Receipt ID"},
		{tables.Sales, "receipt", "Order ID,Name\n7,#1001", "Name"},
		{tables.Sales, "receipt", "Order ID,Order\n1.23E+17,7", "Order"},
		{tables.Sales, "receipt", "Order\n7.50", ""},

		{tables.Diary, "activity_id", "Activity ID\n7", "Activity ID"},
		{tables.Diary, "activity_id", "Activity ID\n7\n7\n7", ""},
		{tables.Diary, "activity_id", "ID\n123456", "ID"},
		{tables.Diary, "activity_id", "ID\n12345", ""},
		{tables.Diary, "activity_id", "ID\n123456\n123457", ""},
	} {
		header, row := needed[c.table][0], needed[c.table][1]
		table := find(t, c.table, header+strings.ReplaceAll(c.text, "\n", "\n"+row)+"\n")
		got := ""
		if chosen := table.Origin(c.field).Columns; chosen != nil {
			got = table.Header[chosen[0]]
		}
		if got != c.want {
			t.Errorf("%q: %s is %q, want %q", c.text, c.field, got, c.want)
		}
	}
}

func TestParseText(t *testing.T) {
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
