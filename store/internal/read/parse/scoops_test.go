package parse_test

import (
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestFractionsOfAScoop(t *testing.T) {
	const (
		commas     = "kiosk,flavor,scoops|k,a,"
		semicolons = "kiosk;flavor;scoops|k;a;"
		inDoubt    = "could hold thousands or a fraction"
	)
	readtest.Check(t, tables.Sales, "scoops", []readtest.Case{
		{Name: "three decimals", Text: commas + "0.125|k,a,-2.50|k,a,1.250|k,a,3.0", Want: "0.125 -2.5 1.25 3"},
		{Name: "a later cell shows the mark", Text: commas + "1.250|k,a,0.5", Want: "1.25 0.5"},
		{Name: "a comma among commas", Text: commas + `"1,250"`, Want: "1250"},
		{Name: "a comma among semicolons", Text: semicolons + "1,250|k;a;2,000", Want: "1.25 2"},
		{Name: "semicolons that prove a point", Text: semicolons + "1,250|k;a;0.5", Want: "1250 0.5"},
		{Name: "a point that could be either", Text: commas + "1.250", Says: inDoubt},
		{Name: "a float's error", Text: commas + "0.30000000000000004|k,a,2.99999|k,a,1e-7", Want: "0.3 3 0"},
		{Name: "just more than that", Text: commas + "2.999989", Want: "3", Says: "2.999989 was rounded to 3,"},
		{
			Name: "more decimals", Text: commas + "0.3333333|k,a,0.0005|k,a,-0.0005|k,a,0.00049",
			Want: "0.333 0.001 -0.001 0",
			Says: "0.3333333 was rounded to 0.333, since three decimals are stored; so were the scoops of 3 more rows",
		},
		{Name: "the limit", Text: commas + "999999999.999|k,a,-1e9", Want: "999999999.999 -1000000000"},
		{Name: "beyond it", Text: commas + "1|k,a,1000000000.001", Want: "1", Says: "beyond the limit of a billion"},
		{Name: "text", Text: commas + "1|k,a,half", Want: "1", Says: `"half" is not a number`},
		{Name: "--set", Text: "kiosk,flavor|k,a", Flags: api.LoadOptions{Set: []string{"scoops=0.5"}}, Want: "0.5"},
		{Name: "a refund", Text: "kiosk,flavor,scoops,type|k,a,0.25,Sale|k,a,0.25,Refund", Want: "0.25 -0.25"},
		{Name: "less what was refunded", Text: "kiosk,flavor,scoops,items refunded|k,a,0.3,0.1", Want: "0.2"},
		{Name: "units", Text: "kiosk,flavor,units|k,a,12.50|k,b,7.25", Want: "12.5 7.25"},
		{Name: "sold, by weight", Text: "kiosk,flavor,sold|k,a,0.5|k,b,0.125", Want: "0.5 0.125"},
		{Name: "sold, in whole numbers", Text: "kiosk,flavor,sold|k,a,12.00|k,b,7.00", Want: "12 7"},
		{Name: "sold, perhaps in money", Text: "kiosk,flavor,sold|k,a,12.50|k,b,7.25", Says: "no column for scoops"},
	})
	readtest.Check(t, tables.Visits, "views", []readtest.Case{
		{Name: "views stay whole", Text: "page,views|/a,1|/b,2.5", Want: "1", Says: `"2.5" is not a whole number`},
		{Name: "views among semicolons", Text: "page;views|/a;1,250", Want: "1250"},
	})
}

func TestMoneyOfFractions(t *testing.T) {
	const priced = "kiosk,flavor,scoops,price|"
	across := api.LoadOptions{Across: "a..b", Map: []string{"revenue=total"}}
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		// As floats, the first two products lie just below a half.
		{Name: "half a cent", Text: priced + "k,a,0.5,2.01|k,b,1.005,1.00|k,c,-0.5,2.01", Want: "101 101 -101"},
		{Name: "a float's error", Text: priced + "k,a,0.29999999999999993,0.05", Want: "2"},
		{Name: "a third", Text: priced + "k,a,0.3333333,30|k,b,-0.3333333,30", Want: "1000 -1000", Says: "rounded"},
		{Name: "a price for a kilogram", Text: priced + "k,a,0.347,12.99|k,a,0.512,12.99", Want: "451 665"},
		{Name: "the row's money, to the cent", Text: priced + "k,a,0.347,4.51|k,a,0.512,6.65", Want: "451 665"},
		{Name: "more than rounding explains", Text: priced + "k,a,0.347,4.51|k,a,0.512,6.67", Want: "156 342"},
		{Name: "shared across", Text: "kiosk,a,b,total|k,0.5,1,3.01", Flags: across, Want: "101 200"},
		{
			Name: "a large sum shared across", Text: "kiosk,a,b,total|k,299999999.7,599999999.4,9000000000.00",
			Flags: across, Want: "300000000000 600000000000",
		},
	})
}

func TestRoundedRowsStillAddUpToTheirSubtotal(t *testing.T) {
	const thirds = "kiosk,flavor,scoops|k,a,0.3333|k,b,0.3333|k,c,0.3333|"
	readtest.Check(t, tables.Sales, "flavor", []readtest.Case{
		{
			Name: "groups", Text: thirds + "k,Ice Total,1|k,d,0.6666|k,e,0.6666|k,Tea Total,1.3332|k,Total,2.3332",
			Want: "a b c d e", Says: "skipped 3 totals rows",
		},
		{Name: "as far off as can be", Text: thirds + "k,Ice Total,1.001|k,d,1", Want: "a b c d", Says: "a totals row"},
		{Name: "further off", Text: thirds + "k,Ice Total,1.002|k,d,1", Want: "a b c Ice Total d", Says: "rounded"},
	})
}
