package read_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// refusalOf returns why a text, which has | between its lines, is refused.
func refusalOf(t *testing.T, table *tables.Table, text string, set ...string) *problem.Problem {
	t.Helper()
	options, err := read.ParseOptions(api.LoadOptions{Set: set}, table, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = readtest.Try(t, table, strings.ReplaceAll(text, "|", "\n")+"\n", options)
	refusal, ok := errors.AsType[*problem.Problem](err)
	if !ok {
		t.Fatalf("got %v, want a refusal", err)
	}
	return refusal
}

// proposalIn returns the flags that a refusal proposes, or "".
func proposalIn(refusal *problem.Problem) string {
	if refusal.Shown == "" {
		return ""
	}
	return strings.ReplaceAll(problem.CommandLine(refusal.Remedies[0].Flags), "'", "")
}

func TestProposalsForSales(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a seller, a category and a till's number": {
			"Myyja,Ryhma,Tuote,Kassa,Kpl,Summa|A,Ice,Mint,1,1,2.50|B,Ice,Lime,1,2,6.00|A,Ice,Mint,2,3,7.50|" +
				"B,Ice,Lime,1,1,3.00|B,Ice,Mint,2,2,5.00",
			"--map flavor=Tuote --map scoops=Kpl --map revenue=Summa",
		},
		"whole money beside the quantity": {
			"Hinmei,Kingaku,Suryo|Mint,300,1|Mint,600,2|Lime,400,1|Lime,1200,3",
			"--map flavor=Hinmei --map scoops=Suryo --map revenue=Kingaku",
		},
		"a price, a cost and the row's money": {
			"Vara,Pris,Antal,Inkop,Belopp|Mint,2.50,1,1.00,2.50|Mint,2.50,2,2.00,5.00|Lime,3.00,1,1.20,3.00|" +
				"Lime,3.00,3,3.60,9.00",
			"--map flavor=Vara --map scoops=Antal --map revenue=Belopp",
		},
		"money before and after a discount": {
			"Vara,Antal,Fore,Avdrag,Efter|Mint,1,2.50,0,2.50|Mint,2,5.00,1.00,4.00|Lime,1,3.00,0,3.00|Lime,3,9.00,0,9.00",
			"--map flavor=Vara --map scoops=Antal --map revenue=Efter",
		},
		"only a price": {
			"Vara,Antal,Pris|Mint,1,2.50|Mint,2,2.50|Lime,1,3.00|Lime,3,3.00",
			"--map flavor=Vara --map scoops=Antal --map price=Pris",
		},
		"a summary": {
			"Ryhma,Tuote,Kpl,Summa|Ice,Mint,17,42.50|Ice,Lime,23,69.00|Ice,Plum,7,31.50",
			"--map flavor=Tuote --map scoops=Kpl --map revenue=Summa",
		},
		"a row for each scoop": {
			"Tuote,Summa|Mint,2.50|Lime,3.00|Mint,2.50|Lime,3.00",
			"--map flavor=Tuote --set scoops=1 --map revenue=Summa",
		},
		"a time, and an order of dates": {
			"Pvm,Klo,Tuote,Kpl|01/02/2026,10:15,Mint,1|02/02/2026,11:00,Lime,2",
			"--map flavor=Tuote --map scoops=Kpl --map time=Klo --date-order dmy",
		},
		"dates that are close only with the month first": {
			"Pvm,Tuote,Kpl|03/01/2026,Mint,1|03/02/2026,Lime,2|03/05/2026,Lime,1",
			"--map flavor=Tuote --map scoops=Kpl --date-order mdy",
		},
		"two such dates": {
			"Pvm,Tuote,Kpl|03/01/2026,Mint,1|03/02/2026,Lime,2",
			"--map flavor=Tuote --map scoops=Kpl --date-order dmy",
		},
		"the firsts of three months": {
			"Pvm,Tuote,Kpl|01/01/2026,Mint,1|01/02/2026,Lime,2|01/03/2026,Lime,1",
			"--map flavor=Tuote --map scoops=Kpl --date-order dmy",
		},
		"no header": {
			"2026-03-01,Mint,1,2.50|2026-03-01,Mint,2,5.00|2026-03-02,Mint,3,7.50",
			"--no-header --map flavor=#2 --map scoops=#3 --map revenue=#4",
		},
		"two dates": {
			"Tilattu,Tehty,Tuote,Kpl|2026-03-01,2026-03-02,Mint,1|2026-03-01,2026-03-03,Lime,2",
			"--map flavor=Tuote --map scoops=Kpl --map date=#1",
		},
		"a cost that is known for most": {
			"Vara,Antal,Belopp,Inkop,Vinst|Mint,1,2.50,1.00,1.50|Mint,2,5.00,2.00,3.00|Fig,1,3.00,0,3.00",
			"--map flavor=Vara --map scoops=Antal --map revenue=Belopp",
		},
		"whole money with cents":   {"Item,Summa|Mint,300.00|Lime,450.00", ""},
		"99,999 scoops":            {"Item,Kpl|Mint,99999|Lime,7", "--map scoops=Kpl"},
		"more":                     {"Item,Kpl|Mint,100000|Lime,7", ""},
		"a name and an id":         {"pizza_name_id,qty,pizza_name|ham_m,1,Ham|ham_l,1,Ham", "--map flavor=pizza_name"},
		"only a category":          {"Gender,Product Category,Qty|Male,Books,1", "--map flavor=Product Category"},
		"weekdays are no flavors":  {"Paiva,Qty|Thur,1|Fri,2|Sat,1", ""},
		"stock is no quantity":     {"Item,Stock|Mint,1|Lime,7", ""},
		"a column for each flavor": {"Weather,Saa,Mint,Lime|Sun,Sun,1,4|Rain,Rain,1,1|Sun,Sun,5,2", ""},
		"no words":                 {"A,B|1,2.50|2,5.00", ""},
		"mostly bad rows":          {"Pvm,Tuote,Kpl,Date|x,Mint,1,soon|x,Lime,2,later", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := proposalIn(refusalOf(t, tables.Sales, c.text, "kiosk=Park")); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestProposalsForOtherTables(t *testing.T) {
	for _, c := range []struct {
		table      *tables.Table
		text, want string
	}{
		{tables.Sales, "Item,Qty|Mint,1", "--set kiosk=NAME"},
		{tables.Sales, "City,Item,Qty|Leeds,Mint,1", "--map kiosk=City"},
		{tables.Sales, "SKU,Warehouse,Qty|10-01,North,1|10-02,North,4", "--map kiosk=Warehouse --map flavor=SKU"},
		{tables.Flavors, "Nro,Tuote|1,Minttu|2,Luumu", "--map name=Tuote"},
		{
			tables.Diary, "Pvm,Laji,Kalorit,Matka,Aika|01/02/2026,Run,300,5.2,0:30:00|03/02/2026,Ride,700,21.5,1:02:00",
			"--set runner=NAME --map type=Laji --map distance=Matka --map duration=Aika --unit km --date-order dmy",
		},
		{
			tables.Diary,
			"Kuka,Laji,Matka,Duration|A,Run,5 km,30|B,Run,6 km,35|A,Run,5 km,30|B,Run,5 km,29|A,Run,4 km,22",
			"--map runner=Kuka --map type=Laji --map distance=Matka --duration-unit min",
		},
		{tables.Diary, "Item,Qty|Mint,1|Lime,3", ""},
		{tables.Diary, "runner,type,Matka|A,Ride,999999|A,Ride,5000", "--map distance=Matka"},
		{tables.Diary, "runner,type,Matka|A,Ride,1000000|A,Ride,5000", ""},
		{tables.Pages, "Osoite,Otsikko|/a,Etusivu|/b,Ruokalista", "--map page_code=Osoite --map title=Otsikko"},
		{
			tables.Visits, "Lahde,Sivu,Katselut|https://a.example/,/a,15|https://b.example/,/b,7",
			"--map page_code=Sivu --map views=#3",
		},
	} {
		if got := proposalIn(refusalOf(t, c.table, c.text)); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAProposalShowsTheRealHeaderAndItsRows(t *testing.T) {
	const text = "Jakso;maaliskuu||Pvm;Tuote;Kpl;Summa|2026-03-01;Minttu;1;2,50|2026-03-01;Minttu;2;5,00|" +
		"2026-03-02;Minttu;3;7,50|2026-03-02;Luumu;1;3,00|2026-03-02;;1;3,00"
	const want = `the columns are #1 "Pvm", #2 "Tuote", #3 "Kpl", #4 "Summa"
with the flags of the first hint, the rows start so:
  kiosk  flavor  scoops  date        revenue
  NAME   Minttu  1       2026-03-01  2.50
  NAME   Minttu  2       2026-03-01  5.00
  NAME   Minttu  3       2026-03-02  7.50
but it has 1 bad row, as on line 8: flavor: is blank
`
	refusal := refusalOf(t, tables.Sales, text)
	if refusal.Line != 3 || refusal.Shown != want {
		t.Errorf("on line %d it shows\n%s", refusal.Line, refusal.Shown)
	}
	const wantHint = "if that is right, put the kiosk for NAME and add " +
		"--set kiosk=NAME --map flavor=Tuote --map scoops=Kpl --map revenue=Summa"
	if got := refusal.Hints(problem.CommandLine)[0]; got != wantHint {
		t.Errorf("the first hint is %q", got)
	}
}

func TestOnlyATableOf100ColumnsIsGuessedAt(t *testing.T) {
	for width, want := range map[int]string{100: "--map scoops=Kpl", 101: ""} {
		blanks := strings.Repeat(",", width-2)
		text := fmt.Sprintf("Item,Kpl%s|Mint,1%s", strings.Repeat(",x", width-2), blanks)
		if got := proposalIn(refusalOf(t, tables.Sales, text, "kiosk=Park")); got != want {
			t.Errorf("with %d columns: got %q, want %q", width, got, want)
		}
	}
}

func TestAUnitAndAnOrderOfDatesAreAskedForAtOnce(t *testing.T) {
	refusal := refusalOf(t, tables.Diary, "runner,type,distance,date|Ada,Run,5.2,01/02/2026")
	const want = `if they are kilometres, and if the day comes first, add --unit km --date-order dmy
if they are kilometres, and if the month comes first, add --unit km --date-order mdy
if they are miles, and if the day comes first, add --unit mi --date-order dmy
if they are miles, and if the month comes first, add --unit mi --date-order mdy`
	if got := strings.Join(refusal.Hints(problem.CommandLine), "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestNoHeaderIsOfferedOnlyForARowLikeTheOthers(t *testing.T) {
	for text, want := range map[string]bool{"A,B|1,2.50": false, "1,2.50|2,5.00": true, "a,b|c,d": true} {
		said := readtest.Said(*refusalOf(t, tables.Sales, text))
		if strings.Contains(said, "--no-header") != want {
			t.Errorf("%q: said %s", text, said)
		}
	}
}

func TestDiscountsAndRefundsAreNoFlavors(t *testing.T) {
	refusal := refusalOf(t, tables.Sales, "Shop,Discounts,Refunds|Park,1,2|Pier,0,3")
	if said := readtest.Said(*refusal); strings.Contains(said, "--across") {
		t.Errorf("said %s", said)
	}
}

func TestMoneyIsNotLeftOutInSilence(t *testing.T) {
	sales := func(header string, values ...string) string {
		text := "kiosk,flavor,qty," + header
		for i, value := range values {
			text += fmt.Sprintf("|k,Mint,%d,%s", i+1, value)
		}
		return text
	}
	const asRevenue = "if so, add --map revenue=Kassa\nif not, say so with --set revenue="
	const none = "NULL NULL NULL"
	doWithout := api.LoadOptions{Set: []string{"revenue="}}
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "cents", Text: sales("Kassa", "2.50"), Want: "NULL", Says: asRevenue},
		{Name: "whole, one proof", Text: sales("Kassa", "3", "6"), Want: "NULL NULL"},
		{Name: "whole, two proofs", Text: sales("Kassa", "3", "6", "9"), Want: none, Says: asRevenue},
		{Name: "a currency, one proof", Text: sales("Kassa", "$3", "$6"), Want: "NULL NULL", Says: asRevenue},
		{Name: "a currency, two proofs", Text: sales("Kassa", "$3", "$6", "$9"), Want: "300 600 900"},
		{Name: "two with one", Text: sales("Kassa,Muu", "$3,$1", "$6,$2", "$9,$3"), Want: none, Says: asRevenue},
		{Name: "a price", Text: sales("Hinta", "2.50", "2.50"), Want: "NULL NULL", Says: "add --map price=Hinta"},
		{Name: "on half of the lines", Text: sales("Kassa", "2.50", ""), Want: "NULL NULL"},
		{Name: "cost", Text: sales("Cost", "$3", "$6", "$9"), Want: none},
		{Name: "tax", Text: sales("MwSt", "0.50", "1.00", "1.50"), Want: none},
		{Name: "points", Text: sales("Points", "3", "6", "9"), Want: none},
		{Name: "any numbers", Text: sales("Poyta", "7", "4", "11"), Want: none},
		{Name: "unwanted", Text: sales("Kassa", "2.50"), Flags: doWithout, Want: "NULL"},
		{Name: "two of a summary divide", Text: "kiosk,flavor,qty,Kassa|k,a,3,9|k,b,7,28|k,c,2,8", Want: none},
		{Name: "three do", Text: "kiosk,flavor,qty,Kassa|k,a,3,9|k,b,7,28|k,c,5,25", Want: none, Says: asRevenue},
	})
}

func TestDatesAreNotLeftOutInSilence(t *testing.T) {
	days := func(header string, values ...string) string {
		return "kiosk,flavor,qty," + header + "|k,a,1," + strings.Join(values, "|k,a,1,")
	}
	const none, says = "NULL NULL NULL", "add --map date=Pvm"
	readtest.Check(t, tables.Sales, "date", []readtest.Case{
		{Name: "two", Text: days("Pvm", "20260301", "20260302"), Want: "NULL NULL"},
		{Name: "three", Text: days("Pvm", "20260301", "20260302", "20260302"), Want: none, Says: says},
		{Name: "serials", Text: days("Pvm", "46082", "46090", "46099"), Want: none, Says: says},
		{Name: "receipts", Text: days("Sale", "46082", "46090", "46099"), Want: none},
		{Name: "from 2010", Text: days("Pvm", "20100101", "20110101", "20130101"), Want: none, Says: says},
		{Name: "earlier", Text: days("Pvm", "20091231", "20100101", "20110101"), Want: none},
		{Name: "to 2039", Text: days("Pvm", "20370101", "20380101", "20390101"), Want: none, Says: says},
		{Name: "later", Text: days("Pvm", "20380101", "20390101", "20400101"), Want: none},
		{Name: "four years apart", Text: days("Pvm", "20200101", "20210101", "20240101"), Want: none},
	})
}

func TestDurationsAreNotLeftOutInSilence(t *testing.T) {
	// Each run is a kilometre longer than the one before.
	runs := func(header string, minutes ...int) string {
		text := "runner,type,km," + header
		for i, m := range minutes {
			text += fmt.Sprintf("|a,Run,%d,0:%02d:00", i+1, m)
		}
		return text
	}
	nulls := func(count int) string { return strings.TrimSpace(strings.Repeat("NULL ", count)) }
	const says = "add --map duration=Aika"
	readtest.Check(t, tables.Diary, "duration", []readtest.Case{
		{Name: "four steps", Text: runs("Aika", 5, 10, 15, 20, 25), Want: nulls(5), Says: says},
		{Name: "five steps", Text: runs("Aika", 5, 10, 15, 20, 25, 30), Want: "300 600 900 1200 1500 1800"},
		{Name: "eight of nine", Text: runs("Aika", 5, 4, 15, 20, 25, 30, 35, 40, 45, 50), Want: nulls(10), Says: says},
		{
			Name: "nine of ten", Text: runs("Aika", 5, 4, 15, 20, 25, 30, 35, 40, 45, 50, 55),
			Want: "300 240 900 1200 1500 1800 2100 2400 2700 3000 3300",
		},
		{Name: "a pace", Text: runs("Pace", 5, 6), Want: nulls(2)},
	})
}

// Whatever a file holds, a proposal's flags are enough for its columns to be found.
func FuzzProposal(f *testing.F) {
	f.Add("Pvm;Tuote;Kpl;Summa\n2026-03-01;Minttu;1;2,50\n2026-03-01;Minttu;2;5,00\n", uint8(1))
	f.Add("Laji,Matka,h,m,s,day,month,year\nRun,5.2,0,30,1,1,2,2026\n", uint8(2))
	f.Add("1,/a,Home\n2,/b,Menu\n", uint8(3))
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		table := tables.All[int(which)%len(tables.All)]
		_, err := readtest.Try(t, table, text, read.Options{})
		refusal, ok := errors.AsType[*problem.Problem](err)
		if !ok || refusal.Shown == "" {
			return
		}
		var given api.LoadOptions
		for _, flag := range refusal.Remedies[0].Flags {
			switch flag.Name {
			case "map":
				given.Map = append(given.Map, flag.Value)
			case "set":
				given.Set = append(given.Set, flag.Value)
			case "no-header":
				given.NoHeader = true
			}
		}
		options, err := read.ParseOptions(given, table, nil)
		if err != nil {
			t.Fatal(err)
		}
		_, err = readtest.Try(t, table, text, options)
		if strings.Contains(errorText(err), "no column for") {
			t.Errorf("with %v: %v", refusal.Remedies[0].Flags, err)
		}
	})
}
