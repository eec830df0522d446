package store_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

type options = store.LoadOptions

func list(items ...string) []string { return items }

// stored lists the columns of each table that these tests compare.
var stored = map[string]string{
	"sales":   "kiosk, flavor, scoops, date",
	"diary":   "runner, type, distance, date",
	"visits":  "iif(length(visit_id) = 16, 'digest', visit_id), page_code, views, date",
	"pages":   "page_code, title",
	"flavors": "name",
}

func (f *fixture) stored(table string) string {
	return strings.Join(f.query("SELECT "+stored[table]+" FROM "+table+" ORDER BY id"), " ")
}

const logLine = `192.0.2.1 - - [01/Mar/2026:10:00:00 +0000] `

func TestFilesThatLoad(t *testing.T) {
	t.Parallel()
	const sales, diary = "kiosk,flavor,scoops\n", "runner,type,distance\n"
	for _, c := range thinned(5, []struct {
		name, table, text string
		options           options
		want, warning     string
	}{
		{
			name: "decoys", table: "sales",
			text: "Category,Item SKU,Item #,Item Price,Item,Item Quantity,Total,Store\nx,1,2,3.5,mint,4,14,park\n",
			want: "park|mint|4|",
		},
		{
			name: "own name beats alias", table: "sales", text: "product,flavor,shop,kiosk,qty,scoops\na,b,c,d,1,2\n",
			want: "d|b|2|",
		},
		{
			name: "camel case and a unit", table: "sales",
			text: "storeName,productName,\"Qty, pcs\",orderDate\na,b,1,20260301\n", want: "a|b|1|2026-03-01",
		},
		{name: "a time is no date", table: "sales", text: "kiosk,flavor,scoops,time\na,b,1,10:30\n", want: "a|b|1|"},
		{
			name: "refunds", table: "sales", text: sales + "a,b,-1\na,b,(2)\na,b,3-\na,b,−4\n",
			want: "a|b|-1| a|b|-2| a|b|-3| a|b|-4|",
		},
		{
			name: "thousands", table: "sales", text: sales + "a,b,\"1,200\"\na,b,1 300\na,b,3.0\na,b,1e2\na,b,１２\n",
			want: "a|b|1200| a|b|1300| a|b|3| a|b|100| a|b|12|",
		},
		{
			name: "the last cell decides the mark", table: "sales", text: "kiosk;flavor;scoops\na;b;2,000\na;b;3,0\n",
			want: "a|b|2| a|b|3|",
		},
		{name: "European thousands", table: "sales", text: "kiosk;flavor;scoops\na;b;1.200\n", want: "a|b|1200|"},
		{
			name: "words for missing are names", table: "sales", text: sales + "NA,null,1\nnone,-,2\n",
			want: "NA|null|1| none|-|2|",
		},
		{
			name: "first spelling", table: "sales",
			text: sales + " Café  Nord ,b,1\nCAFE\u0301 NORD,B,2\ncafe nord,b,3\n",
			want: "Café Nord|b|1| Café Nord|b|2| cafe nord|b|3|",
		},
		{
			name: "stray quotes", table: "sales", text: sales + "a,12\" cone,1\na,\"Big\" cone,2\na,\"6\" cup\",3\n",
			want: `a|12" cone|1| a|"Big" cone|2| a|6" cup|3|`,
		},
		{
			name: "labelled total", table: "sales", text: sales + "a,b,1\nGrand total:,,1\n", want: "a|b|1|",
			warning: "in:3: skipped a totals row",
		},
		{
			name: "total that counts its items", table: "sales", text: sales + "a,b,1\na,c,2\nИтого,2 позиции,3\n",
			want: "a|b|1| a|c|2|", warning: "totals",
		},
		{
			name: "total under a constant", table: "sales", text: "flavor,scoops\nTotal Eclipse,1\nTotal,1\n",
			options: options{Set: list("kiosk=a")}, want: "a|Total Eclipse|1|", warning: "totals",
		},
		{
			name: "total with more words", table: "sales", text: "flavor,scoops\nb,1\nc,2\nИтого за день,3\n",
			options: options{Set: list("kiosk=a")}, want: "a|b|1| a|c|2|", warning: "totals",
		},
		{
			name: "signature under the total", table: "sales",
			text: sales + "a,b,1\nTotal,,1\n\nChecked by:,Ada\nPage 1 of 1\n", want: "a|b|1|",
			warning: "in:5: skipped 2 lines of text",
		},
		{
			name: "alternatives", table: "sales", text: sales + "a,b,1\nc,b,2\nd,b,3\n",
			options: options{Where: list("kiosk=a", "kiosk=d")}, want: "a|b|1| d|b|3|",
		},
		{
			name: "the one column of dates", table: "sales", text: "kiosk,flavor,scoops,Ship Date\na,b,1,2026-03-01\n",
			want: "a|b|1|2026-03-01",
		},
		{name: "rows wrapped by Excel", table: "sales", text: sales + `"a,""b, c"",""1"""` + "\n", want: "a|b, c|1|"},
		{
			name: "a flavor called Total", table: "sales", text: sales + "a,b,1\na,c,1\na,Total,3\n",
			want: "a|b|1| a|c|1| a|Total|3|",
		},
		{name: "a kiosk called Total", table: "sales", text: sales + "a,b,1\nTotal,b,1\n", want: "a|b|1| Total|b|1|"},
		{
			name: "exports joined end to end", table: "sales",
			text: strings.Repeat("\ufeffDaily sales\n"+sales+"a,b,1\nTotal,,1\n", 2), want: "a|b|1| a|b|1|",
			warning: "totals",
		},
		{
			name: "details above", table: "sales",
			text: "Report,Sales\nMade,2026-03-01\nRows,1\n\n" + sales + "a,b,1\n# end\n", want: "a|b|1|",
		},
		{
			name: "copied from a page", table: "sales",
			text: "```csv\n| kiosk | flavor | scoops |\n|---|---|--:|\n| a | b | 1 |\n```\n", want: "a|b|1|",
		},
		{
			name: "dropped trailing cells", table: "sales", text: "kiosk,flavor,scoops,date,note\na,b,1\na,b,2,,,,\n",
			want: "a|b|1| a|b|2|",
		},
		{
			name: "where", table: "sales", text: "kiosk,flavor,scoops,state\na,b,1,Paid\na,b,x,void\nc,b,1,paid\n",
			options: options{Where: list("State=PAID", "#1!=c")}, want: "a|b|1|",
		},
		{
			name: "dates ignored", table: "sales", text: "kiosk,flavor,scoops,date\na,b,1,soon\n",
			options: options{Set: list("date=")}, want: "a|b|1|",
		},
		{
			name: "columns by number under a header", table: "sales", text: "Wo,Was,Menge\na,b,1\n",
			options: options{Map: list("kiosk=#1", "flavor=#2", "scoops=#3")}, want: "a|b|1|",
		},
		{
			name: "Windows-1252", table: "sales", text: sales + "a,cr\xe8me br\xfbl\xe9e,1\n",
			options: options{Encoding: "windows-1252"}, want: "a|crème brûlée|1|",
		},
		{
			name: "a named encoding", table: "sales", text: sales + "a,\xcd\xd1\xd4\xc1,1\n",
			options: options{Encoding: "KOI8-R"}, want: "a|мята|1|",
		},
		{
			name: "a key first seen last", table: "sales",
			text: `[{"kiosk":"a","flavor":"b","scoops":1.0},` + "\n" +
				`{"kiosk":7,"flavor":"\u00e9","scoops":2,"date":1772323200}]`,
			want: "a|b|1| 7|é|2|2026-03-01",
		},
		{
			name: "JSON under a comment", table: "sales",
			text: "// March\n{\n  \"kiosk\": \"a\",\n  \"flavor\": \"b\",\n  \"scoops\": 1.000\n}\n", want: "a|b|1|",
		},
		{
			name: "unfinished JSON line", table: "sales",
			text: `{"kiosk":"a","flavor":"b","scoops":1}` + "\n" + `{"kiosk":"a","fl`, want: "a|b|1|",
			warning: "in:2: the last line is unfinished",
		},

		{
			name: "unknown distances", table: "diary", text: diary + "a,r,\na,r,N/A\na,r,--\na,r,NULL\na,r,0\n",
			want: "a|r|| a|r|| a|r|| a|r|| a|r|0|",
		},
		{
			name: "units", table: "diary", text: "runner,type,distance_km\na,r,1.0005\na,r,100 yd\na,s,50\n",
			options: options{Unit: list("S=m")}, want: "a|r|1001| a|r|91| a|s|50|",
		},
		{
			name: "the flag beats the header", table: "diary", text: "runner,type,Distance (mi)\na,r,2\n",
			options: options{Unit: list("km")}, want: "a|r|2000|",
		},
		{
			name: "a column of units", table: "diary", text: "runner,type,distance,unit\na,r,5,km\na,r,800,m\n",
			want: "a|r|5000| a|r|800|",
		},
		{
			name: "a unit for a misspelt type", table: "diary", text: diary + "a,Pool Swim,2\n",
			options: options{Unit: list("km", "swim=m", "row=m")}, want: "a|Pool Swim|2000|",
			warning: `it has "Pool Swim"`,
		},
		{
			name: "a swim that Excel shortened", table: "diary", text: "runner;type;distance\na;s;1,5\n",
			options: options{Unit: list("s=m")}, want: "a|s|2|", warning: "under ten metres",
		},
		{name: "a row of units", table: "diary", text: diary + ",,(km)\na,r,2\n", want: "a|r|2000|"},
		{
			name: "missing by value", table: "diary", text: diary + "a,r,\"0,00\"\na,r,-1\na,r,DNF\n",
			options: options{Missing: list("0", "-1", "dnf")}, want: "a|r|| a|r|| a|r||",
		},
		{
			name: "metres with fractions", table: "diary", text: diary + "a,r,2432.7\na,r,150.5\n",
			want: "a|r|2433| a|r|151|",
		},
		{
			name: "activity type beats type", table: "diary", text: "runner,Type,Activity Type,distance\na,,Run,500\n",
			want: "a|Run|500|",
		},

		{
			name: "samples below a workout", table: "diary",
			text: "Name,Sport,Date,Total distance (km)\na,r,26-11-2026,10.02\n" +
				"Sample rate,Time,HR (bpm),Cadence\n1,00:00:00,95,0\n",
			want: "a|r|10020|2026-11-26",
		},
		{
			name: "addresses", table: "visits", text: "url\nhttps://a.example\n/a%20b?x=1#y\nschool.example/c\nA1\n",
			want: "|/|1| |/a b|1| |/c|1| |A1|1|",
		},
		{
			name: "addresses beside statuses", table: "visits", text: "Page,Code,Size\n/a,200,1234\n/b,404,77\n",
			want: "|/a|1| |/b|1|",
		},
		{
			name: "query kept", table: "visits", text: "url\n/a?x=1#y\n", options: options{KeepQuery: true},
			want: "|/a?x=1|1|",
		},
		{
			name: "unlabelled total", table: "visits", text: "Page path,Views\n/a,2\n/b,3\n,9\n", want: "|/a|2| |/b|3|",
			warning: "totals",
		},
		{
			name: "total first", table: "visits", text: "Page path,Views\n,5,Grand total\n/a,5\n", want: "|/a|5|",
			warning: "totals",
		},
		{name: "a preamble that names a page", table: "visits", text: "Page,All\n\nPage,Views\n/a,5\n", want: "|/a|5|"},
		{
			name: "a quote that the server did not escape", table: "visits",
			text: logLine + `"GET /a" b HTTP/1.0" 200 1`, want: `digest|/a" b|1|2026-03-01`,
		},
		{
			name: "logs", table: "visits",
			want: `digest|/a"b|1|2026-03-01 digest|/м|1|2026-03-01 digest|/c|1|2026-03-01 digest|/d|1|2026-03-01`,
			text: strings.Join(list(
				logLine+`"GET /a\"b HTTP/1.1" 200 1 "-" "cut sho`,
				logLine+`"GET /\xD0\xBC HTTP/1.1" 304 - "-" "-" 0.004 "x"`,
				"school.example:443 "+logLine+`"GET /c?`+strings.Repeat("q", 70_000)+` HTTP/2.0" 200 1`,
				logLine+`"\x16\x03\x01" 400 0`,
				logLine+`"HEAD /a HTTP/1.1" 200 0`,
				logLine+`"GET /d" 200 1`,
			), "\n"),
		},

		{
			name: "two titles", table: "pages", text: "url,title\n/a,\n/a?x,One\n/a?y,Two\n/b,\n", want: "/a|One /b|",
			warning: "more than one title for 1 page",
		},
		{
			name: "bare list", table: "flavors", text: "Rum, raisin\nmint\nMINT\nname\n\"Salt; pepper\"\n",
			want: "Rum, raisin mint name Salt; pepper",
		},
		{
			name: "list with gaps", table: "flavors", text: "mint\nlime\n\nproduct\nplum\n",
			want: "mint lime product plum",
		},
		{name: "list with a header", table: "flavors", text: "Our list\n\nFlavour\nRum, raisin\n", want: "Rum, raisin"},
		{name: "list in a table", table: "flavors", text: "sku,name\n1,mint\n", want: "mint"},
		{name: "empty", table: "sales", text: "\ufeff\r\n"},
	}) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f := inMemory(t)
			wantWarning(t, f.loadWith(c.table, "", c.text, c.options), c.warning)
			equal(t, "rows", f.stored(c.table), c.want)
		})
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	t.Parallel()
	const sales, diary, dated = "kiosk,flavor,scoops\n", "runner,type,distance\n", "kiosk,flavor,scoops,date\n"
	for _, c := range []struct {
		table, text, want string
		options           options
	}{
		{
			table: "sales", text: "date,kiosk,mint,lime\n2026-03-01,a,1,2\n",
			want: "no column for flavor or scoops: expected one table with a row per sale",
		},
		{table: "sales", text: "a,b,1\n", want: "--no-header"},
		{
			table: "sales", text: "a,b,1\na,b,2\n", options: options{Map: list("kiosk=#1", "flavor=#2", "scoops=#3")},
			want: "--no-header",
		},
		{
			table: "sales", text: "shop,store,flavor,scoops\na,b,c,1\n",
			want: `kiosk could be column #1 "shop" or #2 "store"`,
		},
		{table: "sales", text: sales, options: options{Map: list("date=When")}, want: `no column for date ("When")`},
		{
			table: "sales", text: sales, options: options{Where: list("state=paid")},
			want: `names "state", and no column is called so`,
		},
		{table: "sales", text: "a,b,1\n" + sales + "a,b,2\n", want: "in:1: rows of data stand above the header"},
		{
			table: "sales", text: sales + "a,b,1\nflavor,kiosk,scoops\nb,a,1\n", options: options{SkipBad: true},
			want: "in:3: a second table",
		},
		{
			table: "visits", text: "page,views\n/a,1\n\n# Countries\nCountry,Views\nFrance,12\n",
			options: options{SkipBad: true}, want: "in:5: a second table",
		},
		{table: "sales", text: sales + "a,b,1\nDate,Cash,Card,Tips\n2026-03-01,1,2,3\n", want: "in:3: a second table"},
		{table: "visits", text: "Nth day,Users\n0,1\n1,2\n2,3\n\nurl\n/a\n", want: "another table stands above"},
		{
			table: "sales", text: "flavor,scoops\nb,1\nTotal,7\nb,2\n", options: options{Set: list("kiosk=a")},
			want: "in:3: a totals row stands among",
		},
		{table: "sales", text: sales + "a,b,1\n\",c,2\n\",d,3\n", want: "stray quotes"},
		{table: "sales", text: dated + "a,b,1,03.25.2026\n", want: "--date-order mdy"},
		{table: "diary", text: diary + "a,r,5.00\na,r,10.00\na,s,750\n", want: "plainly not metres"},
		{table: "pages", text: "url,title\n/a,One\n\nKeyword,Volume\nfig,7\n", want: "in:4: a second table"},
		{table: "visits", text: "url,Visitors\n/a,9\n", want: "--map 'views=#2'"},
		{table: "visits", text: "All data\nPage\n20260101-20260131\n", want: "no column for page_code"},
		{table: "sales", text: sales + "a,b,5\n,,1\n", want: "in:3: kiosk: is blank"},
		{table: "sales", text: sales + "a,\"b,1\na,c,2\na,\"d\",3\n", want: "in:2: a quote is opened and never closed"},
		{table: "sales", text: sales + "a,b,3.000\n", want: "--decimal"},
		{table: "sales", text: sales + "a,b,1000000001\n", want: "billion"},
		{table: "sales", text: sales + "a," + strings.Repeat("b", 1025) + ",1\n", want: "1 KiB"},
		{table: "sales", text: sales + "é,é,1\na,b\xe9,1\n", want: "--encoding"},
		{table: "sales", text: sales + strings.Repeat("a,b,x\n", 25), want: "25 bad rows, 5 more than are listed"},
		{table: "sales", text: dated + "a,b,1,13/02/2026\na,b,1,02/13/2026\n", want: "--date-order"},
		{table: "sales", text: dated + "a,b,1,2026-02-30\n", want: `in:2: date: "2026-02-30" is not a date`},
		{table: "sales", text: `{"kiosk":{"id":1},"flavor":"b","scoops":1}`, want: "is not a plain value"},
		{table: "sales", text: `{"kiosk":"a","kiosk":"c","flavor":"b","scoops":1}` + "\n", want: "stands twice"},
		{table: "sales", text: `[{"kiosk":"a","flavor":"b","scoops":1},`, want: "cut short"},
		{table: "sales", text: "\xd0\xcf\x11\xe0\xa1\xb1", want: ".xls"},
		{table: "sales", text: "<!DOCTYPE html>\n<p>Please sign in", want: "web page"},
		{table: "diary", text: diary + "a,r,5.2\na,r,10\n", want: "--unit"},
		{table: "diary", text: "runner,type,Distance (ft)\na,r,5000\n", want: `the header says "ft"`},
		{table: "diary", text: diary + "a,r,1.200 m\n", want: "--decimal"},
		{table: "diary", text: diary + "a,r,10001 km\n", want: "10,000 km"},
		{table: "diary", text: diary + "a,r,-5\n", want: "negative"},
		{table: "visits", text: "page,views\n/a,-1\n/b,\n", want: "in:3: views: is blank"},
		{table: "visits", text: logLine + "\"GET /a HTTP/1.1\" 200 1\nrubbish\n", want: "in:2: not a line of"},
		{table: "pages", text: "url,title\n/a,One\nMade by the crawler\n", want: "in:3"},
		{table: "flavors", text: "sku,what\n1,mint\n", want: "no column for name"},

		{table: "diary", text: "1\na r 5\nb r 5\n1\nr\n", want: "in:3: expected the number of queried types"},
		{table: "diary", text: "1\na r 5\n1\nr\ns\n", want: "in:5: more lines follow"},
		{table: "diary", text: "1\na r\n1\nr\n", want: `in:2: expected "runner type distance"`},
		{table: "diary", text: "1\na r 5.5\n1\nr\n", options: options{SkipBad: true}, want: "in:2: distance"},
		{table: "diary", text: "1 1\n", want: "in:1: expected the number of workouts"},
		{table: "diary", text: "99999999999999999999999\n", want: "in:1"},
		{table: "sales", text: "1 1\na\nk a -1\n1\nk\n", want: "in:3: scoops"},
		{table: "visits", text: "1 2\nv p\np a b\np a c\n", want: "in:4: page_code"},
		{table: "pages", text: "1 1\nv p\np a b\n", want: "--input csv"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			_, err := inMemory(t).try(c.table, "", c.text, c.options)
			wantError(t, err, store.ErrBadInput, c.want)
		})
	}
}

func TestBadOptions(t *testing.T) {
	t.Parallel()
	for want, o := range map[string]options{
		"--input":              {Input: "xls"},
		"klingon":              {Encoding: "klingon"},
		"--delimiter":          {Delimiter: ",,"},
		"--decimal":            {Decimal: "'"},
		"--date-order":         {DateOrder: "ymd"},
		"the fields of sales":  {Map: list("shop=x")},
		"twice":                {Set: list("kiosk=a", "kiosk=b")},
		"also mapped":          {Set: list("kiosk=a"), Map: list("kiosk=x")},
		"--set scoops":         {Set: list("scoops=ten")},
		"--set date":           {Set: list("date=soon")},
		"--where":              {Where: list("paid")},
		"--unit does not take": {Unit: list("ft")},
		"is for diary":         {Missing: list("0")},
		"--replace":            {Mode: store.Replace},
	} {
		_, err := inMemory(t).try("sales", "", "kiosk,flavor,scoops\n", o)
		wantError(t, err, store.ErrBadOption, want)
	}
}

func TestRejectsLoadOnceMended(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	var rejects strings.Builder
	const text = "Title\nkiosk;flavor;scoops\na;b;1\n\"a\nb\";c;ten\n"
	f.loadWith("sales", "", text, options{SkipBad: true, Rejects: &rejects})
	equal(t, "rejects", rejects.String(), "kiosk;flavor;scoops\n\"a\nb\";c;ten\n")
	f.load("sales", "", strings.Replace(rejects.String(), "ten", "10", 1))
	equal(t, "rows", f.stored("sales"), "a|b|1| a b|c|10|")
}
