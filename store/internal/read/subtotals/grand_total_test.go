package subtotals_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestGrandTotal(t *testing.T) {
	const rows = "kiosk,flavor,scoops,revenue,status|k,a,2,5.00,|k,b,2,7.00,|"
	const groups = rows + "k,Ice Total,4,12.00,|k,c,1,3.00,|k,d,5,9.00,|"
	const runs = "runner,type,distance (km)|Ada,Run,4|Ada,Run,6|Total,,"
	const withUnits = "runner,type,distance,unit|"
	many := "kiosk,flavor,scoops,revenue|" + strings.Repeat("k,a,1,10.00|", 10)
	cheap := "kiosk,flavor,scoops,revenue|" + strings.Repeat("k,a,1,2.00|", 10)
	for _, c := range []struct {
		name, text string
		table      *tables.Table
		flags      api.LoadOptions
		// want is what follows "the file's own total has", or "" for no warning.
		want string
	}{
		{name: "equal", text: rows + "Total,,4,12.00,"},
		{name: "money", text: rows + "Total,,4,19.00,", want: "revenue 19.00, but its rows come to revenue 12.00"},
		{name: "quantity", text: rows + "Total,,3,,", want: "3 scoops, but its rows come to 4 scoops"},
		{name: "both", text: rows + ",,5,13.00,", want: "5 scoops and revenue 13.00, but"},
		{name: "only money", text: rows + "Total,,,11.00,", want: "revenue 11.00"},
		{name: "above a line of text", text: rows + "Total,,9,12.00,|Printed on Monday", want: "9 scoops"},
		{name: "voids", text: rows + "k,c,1,3.00,void|Total,,5,15.00,"},
		{name: "more than voids", text: rows + "k,c,1,3.00,void|Total,,5,16.00,", want: "revenue 16.00"},
		{name: "refunds", text: rows + "k,a,1,2.50,refund|Total,,5,14.50,"},
		{name: "filtered", text: rows + "Total,,4,12.00,", flags: api.LoadOptions{Where: []string{"flavor!=a"}}},
		{name: "bad", text: rows + "k,c,many,3.00,|k,d,1,1,|Total,,9,16.00,", flags: api.LoadOptions{SkipBad: true}},
		{name: "a group's", text: groups + "Total,,6,12.50,"},
		{name: "below groups", text: groups + "Total,,6,12.00,|Total,,11,24.00,", want: "11 scoops"},
		{name: "a page's", text: rows + "Total,,4,12.00,|" + rows + "Total,,4,12.00,"},
		{name: "fractions", text: "kiosk,flavor,scoops|k,a,0.25|k,b,1.5|Total,,2", want: "2 scoops"},
		{name: "thirds", text: "kiosk,flavor,scoops|k,a,0.3333|k,b,0.3333|k,c,0.3334|Total,,1"},
		{name: "prices", text: "kiosk,flavor,scoops,unit price|k,a,2,5|k,b,2,7|Total,,4,12"},
		{name: "half a cent a row", text: many + "Total,,10,100.05"},
		{name: "more than that", text: many + "Total,,10,100.06", want: "revenue 100.06"},
		{name: "a thousandth", text: cheap + "Total,,10,20.02"},
		{name: "more than a thousandth", text: cheap + "Total,,10,20.03", want: "revenue 20.03"},
		{name: "rounded kilometres", table: tables.Diary, text: runs + "10.1"},
		{name: "more kilometres", table: tables.Diary, text: runs + "10.11", want: "10110 metres"},
		{name: "a column of units", table: tables.Diary, text: withUnits + "Ada,Run,4,km|Bo,Run,6,km|Total,,10,km"},
		{name: "no unit of its own", table: tables.Diary, text: withUnits + "Ada,Run,4,km|Bo,Run,6,km|Total,,10,"},
		{name: "no unit at the top", table: tables.Diary, text: withUnits + "Total,,10,|Ada,Run,4,km|Bo,Run,6,km"},
		{
			name: "more, with no unit", table: tables.Diary, text: withUnits + "Ada,Run,4,km|Bo,Run,6,km|Total,,11,",
			want: "11000 metres",
		},
		{name: "at the top", table: tables.Visits, text: "page,views|Total,9|/a,3|/b,4", want: "9 views"},
	} {
		if c.table == nil {
			c.table = tables.Sales
		}
		options, err := read.ParseOptions(c.flags, c.table, nil)
		if err != nil {
			t.Fatal(err)
		}
		f := readtest.Read(t, c.table, strings.ReplaceAll(c.text, "|", "\n")+"\n", options)
		_, said, _ := strings.Cut(readtest.Said(f.Notes...), "the file's own total has ")
		if f.Refused || !strings.HasPrefix(said, c.want) || (said == "") != (c.want == "") {
			t.Errorf("%s: said %q and found %v bad, want %q", c.name, said, f.Bad, c.want)
		}
	}
}
