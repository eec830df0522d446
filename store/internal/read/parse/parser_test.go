package parse_test

import (
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestDecimalMarks(t *testing.T) {
	const (
		commas     = "kiosk,flavor,scoops|k,a,"
		semicolons = "kiosk;flavor;scoops|k;a;"
		inDoubt    = "could hold thousands or a fraction"
	)
	readtest.Check(t, tables.Sales, "scoops", []readtest.Case{
		{Name: "a comma among commas", Text: commas + `"1,200"`, Want: "1200"},
		{Name: "a point among commas", Text: commas + "3.000", Says: inDoubt},
		{Name: "a point among semicolons", Text: semicolons + "1.200", Want: "1200"},
		{Name: "whole either way", Text: semicolons + "3.000", Says: inDoubt},
		{Name: "both marks", Text: semicolons + "1.200|k;a;1,200", Says: inDoubt},
		{Name: "another column shows it", Text: "kiosk,flavor,scoops,price|k,a,3.000,2.50", Want: "3"},
		{Name: "a flag", Text: commas + "3.000", Flags: api.LoadOptions{Decimal: ","}, Want: "3000"},
	})
	readtest.Check(t, tables.Diary, "distance", []readtest.Case{
		{Name: "kilometres", Text: "runner,type,distance|a,Run,5.123 km", Want: "5123"},
		{Name: "metres", Text: "runner,type,distance|a,Run,5.123 m", Says: inDoubt},
	})
}

func TestTimesOfDay(t *testing.T) {
	const dated = "kiosk,flavor,scoops,date|k,a,1,"
	const midnight = dated + "2026-03-01 00:00:00"
	readtest.Check(t, tables.Sales, "time", []readtest.Case{
		{Name: "midnight pads a date", Text: midnight, Want: "NULL"},
		{Name: "midnight among times", Text: midnight + "|k,a,1,2026-03-01 09:30", Want: "00:00:00 09:30:00"},
		{
			Name: "unwanted", Text: dated + "2026-03-01 09:30", Flags: api.LoadOptions{Set: []string{"time="}},
			Want: "NULL",
		},
		{Name: "bare hours", Text: "kiosk,flavor,scoops,hour|k,a,1,14", Want: "14:00:00"},
		{
			Name: "unreadable", Text: "kiosk,flavor,scoops,when|k,a,1,soon|k,a,1,later",
			Flags: api.LoadOptions{Map: []string{"time=when"}},
			Want:  "NULL NULL", Says: `"soon" is not a time of day; the row was stored without it, as were 1 more`,
		},
	})
}

func TestZones(t *testing.T) {
	const header = "runner,type,distance,"
	tokyo := api.LoadOptions{Timezone: "Asia/Tokyo"}
	readtest.Check(t, tables.Diary, "time", []readtest.Case{
		{Name: "none", Text: header + "date|a,r,500,2026-03-01 10:00", Flags: tokyo, Want: "10:00:00"},
		{Name: "in the cell", Text: header + "date|a,r,500,2026-03-01T10:00:00Z", Flags: tokyo, Want: "19:00:00"},
		{Name: "in the header", Text: header + "Date (UTC)|a,r,500,2026-03-01 10:00", Flags: tokyo, Want: "19:00:00"},
		{Name: "an offset", Text: header + "date|a,r,500,2026-03-01T10:00:00+02:00", Want: "10:00:00"},
		{Name: "and a flag", Text: header + "date|a,r,500,2026-03-01T10:00:00+02:00", Flags: tokyo, Want: "17:00:00"},
		{
			Name: "a false one", Text: header + "start_date_local|a,r,500,2026-03-01T10:00:00Z", Flags: tokyo,
			Want: "10:00:00",
		},
	})
}

func TestMoneyIsSharedToTheCent(t *testing.T) {
	across := api.LoadOptions{Across: "a..b", Map: []string{"revenue=Paid"}}
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "by scoops", Text: "kiosk,a,b,Paid|k,1,2,1.00", Flags: across, Want: "34 66"},
		{Name: "with no scoops", Text: "kiosk,a,b,Paid|k,0,0,1.01", Flags: across, Want: "51 50"},
		{Name: "none", Text: "kiosk,a,b,Paid|k,1,2,", Flags: across, Want: "NULL NULL"},
		{
			Name: "equally", Text: "kiosk,flavor,qty,Total|k,a+b+c,1,1.00", Flags: api.LoadOptions{Split: "+"},
			Want: "34 33 33",
		},
	})
}
