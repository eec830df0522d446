package store_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// orderRow is a row of sales. Its date and receipt may be empty.
type orderRow struct {
	kiosk, flavor, date, receipt string
	scoops, cents                int
}

// orderModel changes the sales of a database at random, and answers for them in plain Go.
type orderModel struct {
	f *fixture
	r *rand.Rand
	// loads can be undone, the last first.
	loads []int64
	// countsAs has the kiosks that are aliases, and "" for the kiosks and flavors that are excluded.
	countsAs map[string]string
}

var orderDates = list("2026-02-27", "2026-02-28", "2026-03-01", "2026-03-02")

// load adds a few sales. Their receipts repeat within and across kiosks, days and loads.
func (w *orderModel) load() {
	text := "kiosk,flavor,scoops,date,receipt,revenue\n"
	for range 1 + w.r.IntN(25) {
		text += fmt.Sprintf("%s,%s,%d,%s,%s,%s\n", oneOf(w.r, whos), oneOf(w.r, whats), w.r.IntN(5)-1,
			oneOf(w.r, orderDates), oneOf(w.r, list("", "A1", "A2", "A3")), formatCents(w.r.IntN(900)))
	}
	w.loads = append(w.loads, w.f.loadWith("sales", "", text, store.LoadOptions{Mode: store.Again}).ID)
}

func (w *orderModel) change() {
	const anyRow = " WHERE id = (SELECT id FROM sales ORDER BY id LIMIT 1 OFFSET ? % (SELECT count(*) + 1 FROM sales))"
	edits := list(
		"UPDATE sales SET receipt = 'A2'", "UPDATE sales SET receipt = NULL", "UPDATE sales SET kiosk = 'b'",
		"UPDATE sales SET flavor = 'p'", "UPDATE sales SET flavor = 'q'",
		"UPDATE sales SET date = NULL", "UPDATE sales SET date = '2026-03-01', scoops = 2", "DELETE FROM sales")
	switch step := w.r.IntN(10); {
	case step < 3:
		w.load()
	case step == 3 && len(w.loads) > 1:
		w.f.unload(w.loads[len(w.loads)-1])
		w.loads = w.loads[:len(w.loads)-1]
	case step == 4:
		w.f.Settle(w.f.t.Context())
	case step == 5:
		rule := oneOf(w.r, []store.Rule{
			{Kind: "kiosk", Name: "d", CountsAs: "c"}, {Kind: "kiosk", Name: "a"}, {Kind: "flavor", Name: "p"},
		})
		w.f.alias(rule.Kind, rule.Name, rule.CountsAs)
		w.countsAs[rule.Name] = rule.CountsAs
	default:
		w.f.edit(oneOf(w.r, edits)+anyRow, w.r.IntN(1000))
	}
}

// selected returns the rows that count, under the names that they count as.
func (w *orderModel) selected(s store.Selection) (rows []orderRow) {
	for _, line := range w.f.query("SELECT kiosk, flavor, date, receipt, scoops, cents FROM sales") {
		cells := strings.Split(line, "|")
		row := orderRow{kiosk: w.name(cells[0]), flavor: w.name(cells[1]), date: cells[2], receipt: cells[3]}
		_, err := fmt.Sscan(cells[4]+" "+cells[5], &row.scoops, &row.cents)
		must(w.f.t, err)
		isNamed := slices.Contains(orAll(s.Kiosks, whos), row.kiosk) &&
			slices.Contains(orAll(s.Flavors, whats), row.flavor)
		if isNamed && row.date >= s.Since {
			rows = append(rows, row)
		}
	}
	return rows
}

func (w *orderModel) name(spelling string) string {
	if name, isRuled := w.countsAs[spelling]; isRuled {
		return name
	}
	return spelling
}

// modelSummary returns the row of sales-summary.
func modelSummary(rows []orderRow) string {
	if rows == nil {
		return "0|0|0|0.0||"
	}
	days := map[string]bool{}
	orders := map[[3]string]bool{}
	var scoops, cents, datedCents, receiptedCents int
	orderCount := ""
	for _, row := range rows {
		scoops += row.scoops
		cents += row.cents
		if row.date != "" {
			days[row.date] = true
			datedCents += row.cents
		}
		if row.receipt == "" {
			continue
		}
		receiptedCents += row.cents
		if row.scoops > 0 {
			orders[[3]string{row.kiosk, row.date, row.receipt}] = true
		}
		orderCount = fmt.Sprint(len(orders))
	}
	dayCount := ""
	if len(days) > 0 {
		dayCount = fmt.Sprint(len(days))
	}
	return strings.Join(list(dayCount, orderCount, fmt.Sprint(scoops),
		meanMoney(cents, 1), meanMoney(receiptedCents, len(orders)), meanMoney(datedCents, len(days))), "|")
}

// meanMoney returns a mean of cents, rounded away from zero, as SQLite prints the money. It is blank for no count.
func meanMoney(cents, count int) string {
	if count == 0 {
		return ""
	}
	mean := math.Round(float64(cents) / float64(count))
	return strings.TrimSuffix(fmt.Sprintf("%.2f", mean/100), "0")
}

// summariesBy returns the rows of sales-summary for each of some names that has sales.
func summariesBy(rows []orderRow, names []string, nameOf func(orderRow) string) (want []string) {
	for _, name := range names {
		own := slices.DeleteFunc(slices.Clone(rows), func(row orderRow) bool { return nameOf(row) != name })
		if len(own) > 0 {
			want = append(want, name+"|"+modelSummary(own))
		}
	}
	return want
}

func (w *orderModel) check() {
	s := store.Selection{
		Kiosks:  oneOf(w.r, [][]string{nil, nil, {"b", "c"}}),
		Flavors: oneOf(w.r, [][]string{nil, nil, {"q", "r"}}),
		Since:   oneOf(w.r, list("", "", "2026-02-28")),
	}
	rows := w.selected(s)
	equal(w.f.t, fmt.Sprint(s), w.f.report("sales-summary", s), list(modelSummary(rows)))
	s.By = "kiosk"
	equal(w.f.t, fmt.Sprint(s), w.f.report("sales-summary", s),
		summariesBy(rows, whos, func(row orderRow) string { return row.kiosk }))
	s.By = "flavor"
	equal(w.f.t, fmt.Sprint(s), w.f.report("sales-summary", s),
		summariesBy(rows, whats, func(row orderRow) string { return row.flavor }))
	s.By = "day"
	equal(w.f.t, fmt.Sprint(s), w.f.report("sales-summary", s),
		summariesBy(rows, orderDates, func(row orderRow) string { return row.date }))
}

func TestSalesSummaryAgainstAModel(t *testing.T) {
	t.Parallel()
	for _, seed := range unlessShort([]uint64{1, 2, 3, 4, 5, 6}, []uint64{1}) {
		w := &orderModel{f: newFixture(t), r: rand.New(rand.NewPCG(seed, 29)), countsAs: map[string]string{}}
		w.load()
		w.load()
		for step := range 30 {
			w.change()
			w.check()
			if step%10 == 0 {
				w.f.expectViewsAgree()
			}
		}
		w.f.Settle(t.Context())
		w.f.expectViewsAgree()
		w.f.expectSound()
	}
}

func (f *fixture) missingNotes(name string, s store.Selection) (texts []string) {
	d, err := store.FindReport(name)
	must(f.t, err)
	must(f.t, f.Read(f.t.Context(), func(r *store.Reader) error {
		report, err := r.Prepare(d, s)
		must(f.t, err)
		for _, note := range report.Notes {
			if note.Kind == store.NoteMissing {
				texts = append(texts, note.Text)
			}
		}
		return nil
	}))
	return texts
}

func TestAReportOnMoneySaysWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "", `date,receipt,kiosk,flavor,scoops,revenue
2026-03-01,1,Pier,Mint,1,4.00
2026-03-01,1,Pier,Water,1,2.25
2026-03-02,,Park,Mint,1,3.00
2026-03-02,2,Park,Water,1,1.10
2026-03-02,3,Test,Mint,1,100.00
`)
	equal(t, "no rule", f.missingNotes("sales-summary", store.Selection{}), list("No receipt in 1 of 5 rows"))
	f.alias("flavor", "Water", "")
	f.alias("kiosk", "Test", "")
	for left, s := range map[string]store.Selection{
		"103.35": {},
		"2.25":   {Kiosks: list("Pier")},
		"100.00": {Flavors: list("Mint")},
		"101.10": {Since: "2026-03-02"},
	} {
		equal(t, left, f.missingNotes("kiosk-revenue", s), list("Exclusions leave out "+left+" of revenue"))
	}
	equal(t, "scoops", f.missingNotes("kiosks", store.Selection{}), nil)
}

// The stored orders are falsified here, which shows where each answer comes from.
func TestStoredOrdersFollowTheExcludedFlavors(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	expect := func(when string, orders int, areStored bool) {
		t.Helper()
		const added = 100
		f.edit("UPDATE tally_orders SET orders = orders + ?", added)
		if areStored {
			orders += added
		}
		const query = "SELECT sum(orders) FROM selected_orders"
		inTally, _ := f.own(query, store.Selection{})
		equal(t, "tally "+when, inTally, list(fmt.Sprint(orders)))
		equal(t, "the view "+when, f.query(query), list(fmt.Sprint(orders)))
		f.edit("UPDATE tally_orders SET orders = orders - ?", added)
		f.expectSound()
	}
	const header = "date,receipt,kiosk,flavor,scoops\n"
	f.load("sales", "", header+"2026-03-01,1,Pier,Mint,1\n2026-03-01,1,Pier,Cone,1\n"+
		"2026-03-01,2,Pier,Cone,1\n2026-03-01,3,Pier,Wafer,1\n")
	expect("with no rule", 3, true)
	f.alias("flavor", "Cone*", "")
	expect("after an exclusion", 2, true)
	later := f.loadWith("sales", "", header+"2026-03-01,4,Pier,Cone XL,1\n2026-03-01,5,Pier,Mint,1\n",
		store.LoadOptions{Mode: store.Again})
	expect("after a load with a new excluded spelling", 3, true)
	f.alias("flavor", "Wafer", "Cone")
	expect("after an alias of an excluded flavor", 2, true)
	f.unload(later.ID)
	expect("after an unload", 1, true)
	f.edit("DELETE FROM name_rules")
	expect("after the rules were deleted by hand", 3, false)
	f.load("diary", "", "runner,type,distance\nAda,Run,500\n")
	expect("after the next write", 3, true)
}

func TestCheckFindsWrongOrders(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "", "date,receipt,kiosk,flavor,scoops\n2026-03-01,1,Pier,Mint,1\n")
	f.edit("UPDATE tally_orders SET orders = 2")
	found, err := f.Check(t.Context())
	must(t, err)
	if !strings.Contains(fmt.Sprint(found), "tally_orders") {
		t.Errorf("check found %v", found)
	}
}
