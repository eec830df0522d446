package preset_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/preset"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

type (
	flags = api.LoadOptions
	list  = []string
)

func TestWhichPresetIsChosen(t *testing.T) {
	const square = "Item,Qty,Net Sales,Transaction ID\nMint,1,2,t1\n"
	for _, c := range []struct{ name, text, flag, want string }{
		{"few of its columns", square, "", "Square items"},
		{"too few signs", "Item,Qty,Net Sales\nMint,1,2\n", "", ""},
		{"a header missing", "Item,Quantity,Net Sales,Transaction ID\nMint,1,2,t1\n", "", ""},
		{"rearranged and respelt", "mine;NET_SALES;qty;transactionId;item\nx;2;1;t1;Mint\n", "", "Square items"},
		{"another language", "Description,Quantité,Prix (TTC),Prix (HT)\nMint,1,2,2\n", "", "SumUp sales"},
		{"below 49 titles", strings.Repeat("a title,x\n", 49) + square, "", "Square items"},
		{"below 50", strings.Repeat("a title,x\n", 50) + square, "", ""},
		{"below 3 wide rows", strings.Repeat("a,b,c\n\n", 3) + square, "", "Square items"},
		{"below 4", strings.Repeat("a,b,c\n\n", 4) + square, "", ""},
		{"turned off", square, "None", ""},
		{"named", "Item,Qty\nMint,1\n", "square-items", "Square items"},
		{"by its vendor", "Menu Item,Item Qty,x\nMint,1,\n", "toast", "Toast product mix"},
	} {
		f, err := readWith(t, "sales", c.text, flags{Preset: c.flag, Set: list{"kiosk=k"}})
		if err != nil || f.Preset != c.want {
			t.Errorf("%s: got %+v and %v, want %q", c.name, f, err, c.want)
		}
	}
}

func TestBadFlags(t *testing.T) {
	for want, given := range map[string]flags{
		"square-items":                {Preset: "sqare"},
		"is for diary, not for sales": {Preset: "garmin"},
		"--order":                     {OrderDiscount: "Off"},
		"kiosk, flavor, scoops":       {Default: list{"date=2026-01-01"}},
		"scoops:":                     {Default: list{"scoops=many"}},
		"local or utc":                {Clock: "gmt"},
		"HEADER=VALUE":                {Void: list{"Item"}},
	} {
		_, err := read.ParseOptions(given, tables.Sales, nil)
		refusal, ok := errors.AsType[*problem.Error](err)
		if !ok || !errors.Is(err, problem.ErrBadOption) || !strings.Contains(readtest.Said(refusal.Problems...), want) {
			t.Errorf("%+v: got %v, want %q", given, err, want)
		}
	}
}

func TestFlagsBeatThePreset(t *testing.T) {
	const square = "Location,Item,Qty,Gross Sales,Net Sales|k,Mint,1,3,2|k,Mint (Voided),1,0,0|k,(Voided) Lime,1,3,3"
	const clover = "Shop,Name,Sold,Modifier Name,Modifier Sold|k,Mint,3,,|k,,,Flake,2"
	readtest.Check(t, tables.Sales, "flavor", []readtest.Case{
		{Name: "only an ending", Text: square, Want: "Mint (Voided) Lime"},
		{Name: "none", Text: square, Flags: flags{Preset: "none"}, Want: "Mint Mint (Voided) (Voided) Lime"},
		{Name: "asked for", Text: square, Flags: flags{Where: list{"Item=mint (voided)"}}, Want: "Mint (Voided)"},
		{Name: "not asked for", Text: square, Flags: flags{Where: list{"Item~Mint"}}, Want: "Mint"},
		{Name: "more voids", Text: square, Flags: flags{Void: list{"Item~Lime"}}, Want: "Mint"},
		{Name: "no modifiers", Text: clover, Flags: flags{Map: list{"flavor=#2"}}, Want: "Mint"},
		{
			Name: "modifiers", Text: clover, Want: "Flake",
			Flags: flags{Map: list{"flavor=Modifier Name", "scoops=Modifier Sold"}, Where: list{"Modifier Name!="}},
		},
	})

	const toast = "Location,Order Date,Menu Item,Qty,Net Price,Gross Price|k,1/2/2026,Mint,2,4,5"
	readtest.Check(t, tables.Sales, "date", []readtest.Case{
		{Name: "usual order", Text: toast, Want: "2026-01-02"},
		{Name: "flagged order", Text: toast, Flags: flags{DateOrder: "dmy"}, Want: "2026-02-01"},
		{Name: "proved order", Text: toast + "|k,13/2/2026,Mint,2,4,5", Want: "2026-02-01 2026-02-13"},
	})
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "revenue", Text: toast, Flags: flags{Map: list{"revenue=Gross Price"}}, Want: "500"},
		{Name: "price", Text: toast, Flags: flags{Map: list{"price=Gross Price"}}, Want: "1000"},
		{Name: "no money", Text: toast, Flags: flags{Set: list{"revenue="}}, Want: "NULL"},
	})

	const polar = "Name,Sport,Date,Start time,Total distance (km)|Ada,RUNNING,04/06/2026,18:00:00,5"
	readtest.Check(t, tables.Diary, "date", []readtest.Case{{Name: "another sign", Text: polar, Says: "--date-order"}})

	const strava = "Activity ID,Activity Date,Started,Activity Type,Distance|1,2026-06-01 08:00,2026-06-01 08:00,Run,900"
	inBerlin := func(more flags) flags {
		more.Set = list{"runner=Ada"}
		more.Timezone = "Europe/Berlin"
		return more
	}
	readtest.Check(t, tables.Diary, "time", []readtest.Case{
		{Name: "the same column", Text: strava, Flags: inBerlin(flags{Map: list{"date=#2"}}), Want: "10:00:00"},
		{Name: "another column", Text: strava, Flags: inBerlin(flags{Map: list{"date=Started"}}), Want: "08:00:00"},
		{Name: "another clock", Text: strava, Flags: inBerlin(flags{Clock: "local"}), Want: "08:00:00"},
	})
}

func TestOrders(t *testing.T) {
	const located = "Name,Lineitem name,Lineitem quantity,Location|#1,a,1,Gate|#1,b,1,|#2,c,1,|#2,d,1,"
	readtest.Check(t, tables.Sales, "kiosk", []readtest.Case{
		{Name: "with --fill", Text: located, Flags: flags{Fill: list{"Location"}}, Want: "Gate Gate Online Online"},
		{Name: "own default", Text: located, Flags: flags{Default: list{"kiosk=Web"}}, Want: "Gate Gate Web Web"},
		{Name: "set", Text: located, Flags: flags{Set: list{"kiosk=All"}}, Want: "All All All All"},
		{Name: "no column", Text: "Name,Lineitem name,Lineitem quantity|#1,a,1", Want: "Online"},
		{
			Name: "a number on the first line only", Text: "no,kiosk,flavor,scoops|1,Gate,a,1|,,b,1|2,,c,1",
			Flags: flags{Order: "no", Fill: list{"kiosk"}, Default: list{"kiosk=Web"}}, Want: "Gate Gate Web",
		},
	})

	const header = "Name,Lineitem name,Lineitem quantity,Lineitem price,Lineitem discount,Discount Amount|"
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "odd cents", Text: header + "#1,a,1,1,0,1|#1,b,1,1,0,|#1,c,1,1,0,|#2,a,1,1,0,0", Want: "66 67 67 100"},
		{Name: "only the line's", Text: header + "#1,a,2,5,1,1|#1,b,1,5,0,", Want: "900 500"},
		{Name: "not in the order's", Text: header + "#1,a,2,5,1,0|#1,b,1,5,0,", Want: "900 500"},
		{Name: "repeated", Text: header + "#1,a,1,5,0,2|#1,b,1,5,0,2", Want: "400 400"},
		{Name: "more than the order", Text: header + "#1,a,1,5,0,9|#1,b,1,0,0,", Want: "0 0"},
		{Name: "a cheap first line", Text: header + "#1,a,1,0.01,0,2|#1,b,1,1,0,|#1,c,1,1,0,", Want: "0 0 1"},
		{
			Name: "a line left out", Text: header + "#1,a,1,5,0,2|#1,b,1,5,0,",
			Flags: flags{Where: list{"Lineitem name=b"}}, Want: "400",
		},
		{
			Name: "mapped", Text: header + "#1,a,2,5,1,3", Flags: flags{Map: list{"price=Lineitem price"}},
			Want: "1000",
		},
		{Name: "unreadable", Text: header + "#1,a,2,5,some,0", Want: "NULL", Says: `"some" is not an amount`},
	})

	readtest.Check(t, tables.Sales, "scoops", []readtest.Case{{
		Name: "partial refunds, by their status alone",
		Text: "Name,Financial Status,Lineitem name,Lineitem quantity|" +
			"#1,partially_refunded,a,1|#1,,b,2|#2,paid,a,3|#3,partially_refunded,a,4",
		Want: "1 2 3 4", Says: "line 2: this order had a partial refund, and so had 1 more",
	}})
}

func FuzzChoose(f *testing.F) {
	f.Add("Item,Qty,Net Sales,Transaction ID")
	f.Add("Name,Name,Lineitem name,Lineitem quantity,Cancelled at!,#1,a|b")
	f.Fuzz(func(t *testing.T, line string) {
		for _, p := range preset.All() {
			keys := preset.Choose([]*preset.Preset{p}, cellsOf(line)).Flags()
			if _, err := read.ParseOptions(keys, tables.Find(p.Table), nil); err != nil {
				t.Errorf("%s: %v", p.ID, err)
			}
		}
	})
}
