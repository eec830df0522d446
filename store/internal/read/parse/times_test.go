package parse_test

import (
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestWordsBesideATime(t *testing.T) {
	const (
		apart    = "Shop,Item,Qty,Date,Time|k,Mint,1,2026-03-01,"
		together = "Shop,Item,Qty,Date|k,Mint,1,"
		warning  = "has words that tally does not know; the row was stored without it"
	)
	readtest.Check(t, tables.Sales, "time", []readtest.Case{
		{Name: "a letter in the date's cell", Text: together + "3/14/2026 2:30p", Want: "14:30:00"},
		{Name: "PM first in the date's cell", Text: together + "2026. 3. 1. 오후 2:30:05", Want: "14:30:05"},
		{Name: "unknown", Text: apart + "2:30 xyz", Want: "NULL", Says: warning},
		{Name: "unknown in the date's cell", Text: together + "2026-03-01 2:30 xyz", Want: "NULL", Says: warning},
		{
			Name: "unknown and unwanted", Text: together + "2026-03-01 2:30 xyz", Want: "NULL",
			Flags: api.LoadOptions{Set: []string{"time="}},
		},
	})
	readtest.Check(t, tables.Sales, "date", []readtest.Case{
		{Name: "the day stays", Text: together + "14/03/2026 xyz 2:30", Want: "2026-03-14", Says: warning},
		{Name: "an unknown month", Text: together + "14 Xyz 2026 2:30", Says: "is not a date"},
	})
}
