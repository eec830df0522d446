package read_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

// otherFields has a header and a value for each field that a table needs.
var otherFields = map[*tables.Table][][2]string{
	tables.Flavors: {{"name", "Mint"}},
	tables.Sales:   {{"kiosk", "Park"}, {"flavor", "Mint"}, {"scoops", "2"}},
	tables.Diary:   {{"runner", "Ada"}, {"type", "Run"}, {"distance", "5000"}},
	tables.Pages:   {{"page_code", "/a"}, {"title", "Home"}},
	tables.Visits:  {{"page_code", "/a"}},
}

// originOf reads some columns beside those of a table's other fields, and returns the headers of a field's origin. The
// text has | between its lines and ; between its cells. It returns "" if the field has no column.
func originOf(t *testing.T, table *tables.Table, field, text string) string {
	t.Helper()
	lines := strings.Split(text, "|")
	for _, other := range otherFields[table] {
		for i := range lines {
			if other[0] != field {
				lines[i] += ";" + other[min(i, 1)]
			}
		}
	}
	options, err := read.ParseOptions(api.LoadOptions{Delimiter: ";"}, table, nil)
	if err != nil {
		t.Fatal(err)
	}
	f, err := readtest.Try(t, table, strings.Join(lines, "\n")+"\n", options)
	if strings.Contains(errorText(err), "no column") {
		return ""
	}
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	index := slices.IndexFunc(table.Fields, func(f tables.Field) bool { return f.Name == field })
	var headers []string
	for i, part := range strings.Split(f.Outline.Origins[index], `"`) {
		if i%2 == 1 {
			headers = append(headers, part)
		}
	}
	return strings.Join(headers, "+")
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func TestAWordNominatesAndOthersRuleOut(t *testing.T) {
	for _, c := range []struct {
		table        *tables.Table
		field, value string
		// These have | between their headers.
		taken, left string
	}{
		{
			tables.Sales, "kiosk", "Gate",
			"Sales Outlet|StoreDescription|Name of shop|Nombre de la tienda|Название магазина|Hauptfiliale",
			"Store Manager|Store Type|Shop Assistant|Customer Location|Shipping Location|City",
		},
		{
			tables.Sales, "flavor", "Plum",
			"Product Description|Bakery Product|MenuItemName|Наименование блюда|Назва страви|Artikeltext|" +
				"Libellé produit|Nombre del producto o servicio|Descrizione articolo|Descrição do item|Product ID",
			"Product Category|Item Type|Product Supplier|Origin of product|Item Notes|Группа товара|Customer Name",
		},
		{
			tables.Sales, "scoops", "3",
			"RQty|Total Qty|qty_ordered|Cnt.|Number of items|Cups Sold|Verkaufsmenge|Qté vendue|Uds.|Кол-во блюд|" +
				"Кількість страв|Aantal stuks|Qtd vendida|Quantità totale|Sales Qty|Item Count",
			"Stock Qty|Qty on hand|Planned Quantity|Void Qty|Return Qty|Discounted Quantity|% Qty|Transaction Count|" +
				"Lagermenge|Остаток, кол-во|Loyalty Points|Amount Sold|$ Sold|Avg Qty",
		},
		{
			tables.Sales, "revenue", "7.50",
			"Total Net Sales|NetSalesAmt|Sales Value|Line Sum|Total after discount|Sales excl. tax|Итог. сумма, р.|" +
				"Gesamtumsatz|Montant net HT|Importe de la venta|Valore totale|Vlr Total|Totale omzet|Загальна сума|" +
				"Retail Price|Unit Amount|money|Total Amount (EUR)|Bakery Revenue",
			"Total Cost|Sales Tax|Tax Amount|Discount Amount|Tip Amount|Total Fees|Stock Value|Loyalty Points Total|" +
				"Planned Sales|Net Profit|Net Weight|Cost Price|Purchase Price|Precio de costo|Einkaufspreis|" +
				"Сумма НДС|Montant TVA|Valor do desconto|Totaal btw|% of Sales|Total Items|Total Guests|Total (kg)|" +
				"Total Whatever|Amount Tendered|Avg Price",
		},
		{tables.Sales, "receipt", "A17", "Sales Receipt No|POS Transaction ID", "Customer Order Count|Parent Order ID"},
		{tables.Sales, "time", "10:15", "Time Sold|Hora venta", "Pickup Time|Prep Time"},
		{
			tables.Diary, "runner", "Boris",
			"Athlete Full Name|Club Member|Имя спортсмена", "Athlete Comments|Athlete First Name|Runner Coach",
		},
		{tables.Diary, "type", "Ride", "Type of Sport|activityName|Exercise Category", "Sport Notes|Whatever"},
		{tables.Diary, "type", "Morning Ride", "", "Activity Name"},
		{
			tables.Diary, "distance", "5000",
			"Run Distance|Metres covered|TotalDistanceInMeters|Gesamtstrecke|Distancia recorrida|Пройденное расстояние",
			"PlannedDistanceInMeters|Lap Distance|Elevation Gain m|Pace min/km|Weekly Distance|Goal km",
		},
		{
			tables.Diary, "duration", "0:30:00",
			"TimeTotalInHours|Time taken|activeDuration|Trainingsdauer|Durée totale|Время тренировки",
			"PlannedDuration|HRZone1Minutes|Best Lap Time|Avg Pace|Rest Time|End Time",
		},
		{tables.Pages, "page_code", "/b", "ga:pagePath|Landing URL|Post Link", "Referrer URL|Image Path|Whatever"},
		{tables.Pages, "page_code", "Elm Street", "", "Postal Address"},
		{tables.Pages, "title", "Open day", "Post Title|ga:pageTitle|Beitragstitel", "Title Author|Title Tags"},
		{tables.Visits, "views", "12", "ga:pageviews|Total Page Views|Всего просмотров", "cache_hits|View ID"},
		{tables.Flavors, "name", "Plum;2", "Product Description;Price", "Product Category;Price"},
	} {
		for header := range strings.SplitSeq(c.taken, "|") {
			want, _, _ := strings.Cut(header, ";")
			if header != "" && originOf(t, c.table, c.field, header+"|"+c.value+"|"+c.value) != want {
				t.Errorf("%q is not taken for %s", header, c.field)
			}
		}
		for header := range strings.SplitSeq(c.left, "|") {
			if got := originOf(t, c.table, c.field, header+"|"+c.value+"|"+c.value); got != "" {
				t.Errorf("%q is taken for %s", got, c.field)
			}
		}
	}
}

func TestWhichColumnWins(t *testing.T) {
	for _, c := range []struct {
		table             *tables.Table
		field, text, want string
	}{
		// A whole header comes first.
		{tables.Sales, "scoops", "Total Qty;Count|3;4", "Count"},
		{tables.Sales, "revenue", "Sales Value;Total|3;4", "Total"},
		{tables.Sales, "revenue", "Sales Value;Price|3;4", "Price"},
		// Net beats gross.
		{tables.Sales, "revenue", "Gross Sales;Total Net Sales|4;3", "Total Net Sales"},
		{tables.Sales, "revenue", "Amount;Amount after discount|4;3", "Amount after discount"},
		{tables.Sales, "revenue", "Subtotal;Final Amount|4;5", "Subtotal"},
		{tables.Sales, "revenue", "Total Gross Value;Line Value|4;3", "Line Value"},
		{tables.Sales, "revenue", "Price;Net Unit Price|4;3", "Net Unit Price"},
		{tables.Sales, "scoops", "Total Gross Qty;Total Net Qty|4;3", "Total Net Qty"},
		// Words beat the codes that stand for them.
		{tables.Sales, "flavor", "Item;Description|101;Plum|102;Lime|101;Plum", "Description"},
		{tables.Sales, "flavor", "Item;Name|101;Ada|101;Boris|102;Ada", "Item"},
		{tables.Sales, "flavor", "flavor;Description|101;Plum", "flavor"},
		{tables.Sales, "kiosk", "Store ID;Location|S1;Gate|S2;Quay", "Location"},
		{tables.Sales, "kiosk", "Store;Location|1;North|2;North", "Store"},
		{tables.Sales, "flavor", "Product Code|P01", "Product Code"},
		{tables.Sales, "flavor", "Product Code;Tuote|P01;Luumu", ""},
		// The values must fit.
		{tables.Sales, "scoops", "Qty Type|each", ""},
		{tables.Sales, "revenue", "Sales Value|high", ""},
		{tables.Sales, "flavor", "Bakery Product|2026-03-01", ""},
		// Fewer unknown words are better, and equals must agree.
		{tables.Sales, "scoops", "Xyz Qty;Total Qty|3;4", "Total Qty"},
		{tables.Sales, "revenue", "Food Sales;Drink Sales|3;4", ""},
		{tables.Sales, "revenue", "Food Sales;Drink Sales|3;3", "Food Sales"},
		// A date or a duration may be spread over several columns.
		{tables.Diary, "date", "Month;Day;Year|3;4;2026", "Year+Month+Day"},
		{tables.Diary, "date", "Jahr;Monat;Tag|2026;März;4", "Jahr+Monat+Tag"},
		{tables.Diary, "date", "Year;Month;Date|2026;3;4", "Year+Month+Date"},
		{tables.Diary, "date", "Year;Month;Day;Date|2026;3;4;2026-03-04", "Date"},
		{tables.Diary, "date", "Year;Month;Day|2026;3;Monday", ""},
		{tables.Diary, "duration", "h;m;s|0;30;5", "h+m+s"},
		{tables.Diary, "duration", "Minutes;Seconds|30;59", "Minutes+Seconds"},
		{tables.Diary, "duration", "Hours;Minutes|1;60", "Minutes"},
		{tables.Diary, "duration", "HR;Minutes|24;30", "Minutes"},
		{tables.Diary, "duration", "HR;Minutes|23;30", "HR+Minutes"},
		{tables.Diary, "duration", "HR|150", ""},
		{tables.Diary, "duration", "Date;Hour;Minute|2026-03-01;2;30", "Hour+Minute"},
		{tables.Diary, "duration", "Date;Hour;Minute|2026-03-01;3;30", ""},
	} {
		if got := originOf(t, c.table, c.field, c.text); got != c.want {
			t.Errorf("%q: %s is %q, want %q", c.text, c.field, got, c.want)
		}
	}
}

func TestUnitsWithinHeaders(t *testing.T) {
	readtest.Check(t, tables.Diary, "distance", []readtest.Case{
		{Name: "last", Text: "runner,type,RunDistanceInMiles|a,Run,2", Want: "3219"},
		{Name: "first", Text: "runner,type,Km covered|a,Run,2", Want: "2000"},
	})
	const run = "runner,type,distance,"
	mapped := func(spec string) api.LoadOptions { return api.LoadOptions{Map: []string{"duration=" + spec}} }
	readtest.Check(t, tables.Diary, "duration", []readtest.Case{
		{Name: "last", Text: run + "TimeTotalInHours|a,Run,5000,0.5", Want: "1800"},
		{Name: "first", Text: run + "Minutes trained|a,Run,5000,30", Want: "1800"},
		{Name: "parts", Text: run + "hours,minutes,seconds|a,Run,9000,1,10,20|a,Run,5000,,30,", Want: "4220 1800"},
		{Name: "mapped parts", Text: run + "a,b,c|a,Run,9000,1,10,20", Flags: mapped("a+b+c"), Want: "4220"},
		{Name: "two mapped parts", Text: run + "a,b|a,Run,5000,30,5", Flags: mapped("a+b"), Want: "1805"},
		{Name: "a mapped unit", Text: run + "a,b|a,Run,5000,30,min", Flags: mapped("a+b"), Want: "1800"},
	})
}

func TestMoneyInCents(t *testing.T) {
	const sale = "kiosk,flavor,qty,"
	readtest.Check(t, tables.Sales, "revenue", []readtest.Case{
		{Name: "a row's", Text: sale + "Amount in cents|k,a,2,505", Want: "505"},
		{Name: "as tally stores it", Text: sale + "cents|k,a,2,505", Want: "505"},
		{Name: "a total price", Text: sale + "total_price_cents|k,a,2,500", Want: "500"},
		{Name: "a price", Text: sale + "price_cents|k,a,2,250", Want: "500"},
		{Name: "with a fraction", Text: sale + "Amount with cents|k,a,2,5.05", Flags: api.LoadOptions{
			Map: []string{"revenue=#4"},
		}, Want: "505"},
	})
}

func TestAHeaderOfWordsGivesWayToKnownOnes(t *testing.T) {
	const words = "Sales Outlet,Bakery Product,Total Qty|"
	readtest.Check(t, tables.Sales, "scoops", []readtest.Case{
		{Name: "below a title", Text: "Sales by product|Shop,Gate||" + words + "k,Mint,3", Want: "3"},
		{Name: "no rows", Text: strings.TrimSuffix(words, "|")},
		{Name: "100 above", Text: words + strings.Repeat("|", 99) + "kiosk,qty,flavor|k,3,a", Want: "3"},
		{Name: "101 above", Text: words + strings.Repeat("|", 100) + "kiosk,qty,flavor|k,3,a", Says: "no column"},
		{Name: "data is no header", Text: "Main Store,Best Product,3|Main Store,Tea,4", Says: "--no-header"},
	})
}

func TestEachFieldHasItsReason(t *testing.T) {
	const text = "Shop,Item,Name,RQty,Rung,Total Net Sales\nPark,101,Mint,2,2026-03-01 10:00,5\n"
	want := []string{
		"its header is a known one",
		`it has words for the codes in #2 "Item"`,
		`its header says "qty", and its values are numbers`,
		"its values are dates",
		"the dates have times",
		"",
		`its header says "total net sales", and its values are money`,
	}
	if got := readtest.Read(t, tables.Sales, text, read.Options{}).Outline.Reasons; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheDateOfTheEventBreaksATie(t *testing.T) {
	const dates = "|2026-03-01 23:50;2026-03-02 00:20"
	for _, c := range []struct {
		table         *tables.Table
		headers, want string
	}{
		{tables.Sales, "TransDate;Batch Date", "TransDate"},
		{tables.Sales, "Batch Date;Date of txn", "Date of txn"},
		{tables.Diary, "start_time;created_at", "start_time"},
		{tables.Diary, "created_at;updated_at", "created_at"},
	} {
		if got := originOf(t, c.table, "date", c.headers+dates); got != c.want {
			t.Errorf("%s: got %q, want %q", c.headers, got, c.want)
		}
	}
	// A till's start may be that of a shift or a booking.
	for _, headers := range []string{"start_time,created_at", "Txn Date,Date Ordered", "Last Sale Date,Batch Date"} {
		refusal := refusalOf(t, tables.Sales, "Item,Qty,"+headers+"|Mint,1,2026-03-01,2026-03-02", "kiosk=Park")
		if !strings.HasPrefix(refusal.Cause, "date could be") {
			t.Errorf("%s: got %q, want a question", headers, refusal.Cause)
		}
	}
}
