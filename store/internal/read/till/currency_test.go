package till_test

import (
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestCurrenciesWithThreeDecimals(t *testing.T) {
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "in the header", Text: "Shop,Item,Qty,Total (KWD)|k,Mint,1,12.500", Want: "1250"},
		{Name: "a local sign in the header", Text: "Shop;Item;Qty;Total (DT)|k;Mint;1;12,500", Want: "1250"},
		{Name: "in wide brackets", Text: "Shop,Item,Qty,Total（KWD）|k,Mint,1,12.500", Want: "1250"},
		{Name: "of a price", Text: "Shop,Item,Qty,price_bhd|k,Mint,4,1.125", Want: "450"},
		{
			Name: "of a mapped column", Text: "Shop,Item,Qty,JOD taken|k,Mint,1,12.500", Want: "1250",
			Flags: api.LoadOptions{Map: []string{"revenue=#4"}},
		},
		{Name: "in a column", Text: "Shop,Item,Qty,Total,Currency|k,Mint,1,12.500,OMR", Want: "1250"},
		{Name: "a kiosk is no currency", Text: `Shop,Item,Qty,Total|OMR,Mint,1,"1,250"`, Want: "125000"},
		{Name: "another currency", Text: "Shop,Item,Qty,Total (CLP)|k,Mint,1,12.500", Want: "1250000"},
		{
			Name: "a cell that proves the mark comes first", Want: "125000 50",
			Text: `Shop,Item,Qty,Total (KWD)|k,Mint,1,"1,250"|k,Lime,1,0.500`,
		},
	})
}
