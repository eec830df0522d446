package till_test

import (
	"fmt"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestWhoseMoneyAPriceIs(t *testing.T) {
	const (
		// The flavor b speaks against each majority, so that none is a proof.
		twoInProportion = "kiosk,flavor,qty,Price|k,b,1,1|k,b,2,1|k,a,1,1|k,a,2,2|k,a,2,2"
		oneEqual        = "kiosk,flavor,qty,Net Price|k,a,1,1|k,a,2,1"
	)
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "two pairs in proportion", Text: twoInProportion, Want: "100 200 100 400 400"},
		{Name: "three", Text: twoInProportion + "|k,a,4,4", Want: "100 100 100 200 200 400"},
		{
			Name: "three of six", Text: twoInProportion + "|k,a,4,4|k,a,2,1|k,a,2,1",
			Want: "100 200 100 400 400 1600 200 200",
		},
		{Name: "half of the pairs equal", Text: oneEqual + "|k,a,3,7", Want: "100 100 700"},
		{Name: "most", Text: oneEqual + "|k,a,3,7|k,a,4,1", Want: "100 200 2100 400"},
	})
}

func TestWhoseMoneyATotalIs(t *testing.T) {
	const (
		receipts = "Receipt,kiosk,flavor,qty,Total|A1,k,a,1,4"
		times    = "Time,kiosk,flavor,qty,Total|10:00,k,a,1,4"
		ofOrders = "holds each order's total"
	)
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "blank", Text: receipts + "|A1,k,b,1,", Want: "NULL NULL", Says: ofOrders},
		{Name: "repeated", Text: receipts + "|A1,k,b,1,4", Want: "NULL NULL", Says: ofOrders},
		{Name: "repeated at a usual price", Text: receipts + "|A1,k,b,1,4|A2,k,a,2,8", Want: "400 400 800"},
		{Name: "one line has its own", Text: receipts + "|A1,k,b,1,|A1,k,c,1,5", Want: "400 NULL 500"},
		{Name: "blank in one minute", Text: times + "|10:00,k,b,1,", Want: "NULL NULL", Says: ofOrders},
		{Name: "repeated in one minute", Text: times + "|10:00,k,b,1,4", Want: "400 400"},
	})
}

// The last order repeats the price of the last single one, which explains it only if that was remembered.
func TestHundredThousandPricesAreRemembered(t *testing.T) {
	for prices, wantNotes := range map[int]int{100_000: 0, 100_001: 1} {
		text := []byte("Receipt,kiosk,flavor,qty,Total\n")
		for price := 1; price <= prices; price++ {
			text = fmt.Appendf(text, "A%d,k,a,1,%[1]d\n", price)
		}
		text = fmt.Appendf(text, "B1,k,a,1,%d\nB1,k,b,1,%[1]d\n", prices)
		if f := readtest.Read(t, tables.Sales, string(text), read.Options{}); len(f.Notes) != wantNotes {
			t.Errorf("with %d prices: got %v, want %d notes", prices, f.Notes, wantNotes)
		}
	}
}
