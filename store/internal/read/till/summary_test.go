package till_test

import (
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestWhatCountsRefunds(t *testing.T) {
	const header = "kiosk,flavor,qty,Refunded|"
	readtest.Check(t, tables.Sales, "scoops", []readtest.Case{
		{Name: "all that were sold", Text: header + "k,a,5,5|k,b,3,0", Want: "0 3"},
		{Name: "more than were sold", Text: header + "k,a,5,6|k,b,3,0", Want: "5 3"},
		{Name: "under a plain header", Text: "kiosk,flavor,qty,Items refunded|k,a,5,-6", Want: "-1"},
		{
			Name: "a mapped quantity", Text: "kiosk,flavor,qty,Items refunded|k,a,5,2",
			Flags: api.LoadOptions{Map: []string{"scoops=qty"}}, Want: "5",
		},
	})
}
