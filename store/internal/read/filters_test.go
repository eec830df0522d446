package read_test

import (
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestFillAndFilters(t *testing.T) {
	const plain, orders = "kiosk,flavor,scoops|", "order,kiosk,flavor,scoops|"
	fill := columns.Options{Fill: []string{"kiosk"}}
	holds := columns.Condition{Column: "flavor", Value: "MINT", Holds: true}
	lacks := columns.Condition{Column: "flavor", Value: "choc", Holds: true, Negated: true}
	readtest.CheckSales(t, []readtest.SalesCase{
		{Name: "an order's lines", Text: orders + "1,P,a,1|1,,b,2|2,Q,c,3", Flags: fill, Rows: "P a 1; P b 2; Q c 3"},
		{
			Name: "into the next order", Text: orders + "1,P,a,1|1,,b,2|2,,c,3", Flags: fill,
			Rows: "P a 1; P b 2; P c 3", Says: "line 4: --fill took",
		},
		{
			Name: "past an order's total", Text: orders + "1,P,a,1|1,,b,2|,,Total,3", Flags: fill, Rows: "P a 1; P b 2",
			Says: "skipped a totals row",
		},
		{Name: "under a heading", Text: plain + "P|,a,1|Q,,|,b,2", Flags: fill, Rows: "P a 1; Q b 2"},
		{Name: "nothing above", Text: plain + ",a,1|P,b,2", Flags: fill, Rows: "P b 2", Bad: 1},
		{
			Name: "before the filter", Text: plain + "P,a,1|Q,b,2|,c,3", Rows: "Q b 2; Q c 3",
			Flags: columns.Options{Fill: fill.Fill, Where: []columns.Condition{{Column: "kiosk", Value: "q"}}},
		},
		{
			Name: "parts", Text: plain + "k,Peppermint,1|k,Mint choc,2|k,Lime,3", Flags: readtest.Where(holds, lacks),
			Rows: "Peppermint 1",
		},
		{Name: "no row kept", Text: plain + "k,Lime,3", Flags: readtest.Where(holds), Says: "kept none"},
		{Name: "an empty report", Text: plain + "Total,,0", Flags: readtest.Where(holds), Says: "a totals row"},
		{
			Name: "nearly whole", Text: plain + "k,a,2.9999999999999996|k,b,-70.999999|k,c,1.00001|k,d,1.00002",
			Rows: "a 3; b -71; c 1; d 1", Says: "line 5: scoops: 1.00002 was rounded to 1,",
		},
	})
}

func TestAFlagMayNameALastColumnThatHasNoHeader(t *testing.T) {
	const text = "kiosk,flavor,scoops,revenue,|k,a,2,5.00,1|k,b,1,3.00,2"
	first := []string{"#5=1"}
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "where", Text: text, Flags: api.LoadOptions{Where: first}, Want: "500"},
		{Name: "refunds", Text: text, Flags: api.LoadOptions{Refunds: first}, Want: "-500 300"},
		{Name: "void", Text: text, Flags: api.LoadOptions{Void: first}, Want: "300"},
		{Name: "no-sale", Text: text, Flags: api.LoadOptions{NoSale: first}, Want: "300"},
		{Name: "order", Text: text, Flags: api.LoadOptions{Order: "#5"}, Want: "500 300"},
		{Name: "discount", Text: text, Flags: api.LoadOptions{Discount: "#5"}, Want: "400 100"},
		{Name: "no flag", Text: text, Says: "past the last of the 4 columns"},
	})
}
