package read_test

import (
	"slices"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func across(columns string, mapped ...string) api.LoadOptions {
	return api.LoadOptions{Across: columns, Map: mapped}
}

func TestDatesAcross(t *testing.T) {
	const days = "Shop,Item,2026-03-01,2026-03-02,Total,Paid|k,Tea,4,1,5,10|k,Bun,2,,2,3|Total,,6,1,7,13"
	const skipped = "skipped a totals row"
	readtest.Check(t, tables.Sales, "date", []readtest.Case{
		{
			Name: "days", Text: days, Flags: across("#3..#5", "revenue=Paid"),
			Want: "2026-03-01 2026-03-02 2026-03-01", Says: skipped,
		},
		{Name: "proved", Text: "Shop,Item,1/3/2026,13/3/2026|k,a,4,", Flags: across("#3..#4"), Want: "2026-03-01"},
		{Name: "month first", Text: "Shop,Item,3/1/2026,3/13/2026|k,a,4,", Flags: across("#3..#4"), Want: "2026-03-01"},
		{Name: "in doubt", Text: "Shop,Item,1/3/2026,2/3/2026|k,a,4,1", Flags: across("#3..#4"), Says: "--date-order"},
		{Name: "given twice", Text: days, Flags: across("#3..#4", "date=Paid"), Says: "gives each row its date"},
		{Name: "no dates", Text: "Shop,Item,a,b|k,c,1,2", Flags: across("#3..#4", "flavor=Item"), Says: "its flavor"},
		{
			Name: "one that is none", Text: "Shop,Item,2026-03-01,2026-03-02,Left|k,a,1,2,3", Flags: across("#3..#5"),
			Says: `under #5 "Left"`,
		},
		{Name: "proposed", Text: days, Says: "add --across 2026-03-01..2026-03-02"},
		{Name: "not for money", Text: "Shop,2026-03-01,2026-03-02|k,$4.50,$3.00", Says: "no column"},
	})
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "shared", Text: days, Flags: across("#3..#4", "revenue=Paid"), Want: "800 200 300", Says: skipped},
	})
	const pages = "Page,2026-03-01,2026-03-02|/a,4,"
	readtest.Check(t, tables.Visits, "views", []readtest.Case{
		{Name: "visits", Text: pages + "1", Flags: across("#2..#3"), Want: "4 1"},
		{Name: "negative", Text: pages + "-1", Flags: across("#2..#3"), Says: "negative"},
		{Name: "no dates", Text: "Page,a,b|/a,1,2", Flags: across("#2..#3"), Says: "needs headers that are dates"},
	})
}

func TestADiaryAcross(t *testing.T) {
	const sports = "Runner,Date,Run (km),Swim m,Duration|Ada,2026-03-01,5.5,800,1:00:00|Ada,2026-03-02,0,900,20:00"
	for field, want := range map[string]string{
		"type": "Run Swim Swim", "distance": "5500 800 900", "duration": "NULL NULL 1200",
	} {
		readtest.Check(t, tables.Diary, field, []readtest.Case{{Text: sports, Flags: across("#3..#4"), Want: want}})
	}
	const days = "Runner,Sport,2026-03-01,2026-03-02|Ada,Run,5.5,10.2"
	readtest.Check(t, tables.Diary, "distance", []readtest.Case{
		{Name: "days", Text: days, Flags: api.LoadOptions{Across: "#3..#4", Unit: []string{"km"}}, Want: "5500 10200"},
		{Name: "days proposed", Text: days, Says: "add --across 2026-03-01..2026-03-02 --unit km"},
		{Name: "sports proposed", Text: sports, Says: "add --across 'Run (km)..Swim m'"},
	})
}

func TestDatesAcrossGiveTheCategoryOfTheLatestSale(t *testing.T) {
	const text = "Shop,Item,Category,2026-03-01,2026-03-02\n" +
		"k,Tea,Drinks,4,1\n" +
		"q,Tea,Other drinks,2,\n" +
		"k,Bun,Food,2,\n" +
		"k,Pie,Food,,\n"
	f := readtest.Read(t, tables.Sales, text, read.Options{Across: "#4..#5"})
	want := []checked.FlavorCategory{
		{FlavorKey: "bun", Category: "Food", SoldAt: 2026_03_01_0000},
		{FlavorKey: "tea", Category: "Drinks", SoldAt: 2026_03_02_0000},
	}
	if !slices.Equal(f.Categories, want) {
		t.Errorf("got %v, want %v", f.Categories, want)
	}
}
