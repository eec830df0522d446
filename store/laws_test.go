package store_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// These are the laws of docs/reloading.md, as properties of generated histories.

// sale is a true sale. Its second of the day is its receipt's alone.
type sale struct {
	day, second, receipt int
	flavor               string
	scoops               int
	// isRefund is set for a refund's own row, and wasRefunded for the sale that it undoes.
	isRefund, wasRefunded, isVoid bool
}

var unitCents = map[string]int{"Mint": 250, "Lime": 200, "Plum": 275, "Fig": 300}

func (s sale) date() string { return fmt.Sprintf("2026-03-%02d", s.day) }

func (s sale) clock() string { return time.Unix(int64(s.second), 0).UTC().Format(time.TimeOnly) }

func (s sale) money() string { return fmt.Sprintf("%.2f", float64(s.scoops*unitCents[s.flavor])/100) }

// drawSales draws some sales for each of some days, in order.
func drawSales(t *rapid.T, firstDay, lastDay, least, most int) (sales []sale) {
	for day := firstDay; day <= lastDay; day++ {
		for n := range rapid.IntRange(least, most).Draw(t, "sales") {
			sales = append(sales, sale{
				day: day, second: 36_000 + 617*n + day, receipt: 100*day + n,
				flavor: rapid.SampledFrom(list("Mint", "Lime", "Plum", "Fig")).Draw(t, "flavor"),
				scoops: rapid.IntRange(1, 4).Draw(t, "scoops"),
			})
		}
	}
	return sales
}

// tillLayout is a header, and how a sale is written under it.
type tillLayout struct {
	header string
	line   func(sale) string
}

func (l tillLayout) write(sales []sale) string {
	text := l.header + "\n"
	for _, s := range sales {
		text += l.line(s) + "\n"
	}
	return text
}

var (
	withReceipts = tillLayout{"Kiosk,Date,Time,Receipt,Item,Qty,Void?", func(s sale) string {
		return fmt.Sprintf("Park,%s,%s,%d,%s,%d,%t", s.date(), s.clock(), s.receipt, s.flavor, s.scoops, s.isVoid)
	}}
	withDatesAlone = tillLayout{"Kiosk,Date,Item,Qty", func(s sale) string {
		return fmt.Sprintf("Park,%s,%s,%d", s.date(), s.flavor, s.scoops)
	}}
	// In these, later rows may show what earlier ones mean.
	withLinePrices = tillLayout{"Kiosk,Date,Item,Qty,Price", func(s sale) string {
		return withDatesAlone.line(s) + "," + s.money()
	}}
	withRefundRows = tillLayout{"Kiosk,Date,Type,Status,Item,Qty", func(s sale) string {
		kind, status := "Sale", "Paid"
		if s.isRefund {
			kind = "Refund"
		} else if s.wasRefunded {
			status = "Refunded"
		}
		return fmt.Sprintf("Park,%s,%s,%s,%s,%d", s.date(), kind, status, s.flavor, s.scoops)
	}}
	withMidnights = tillLayout{"Kiosk,Date,Item,Qty", func(s sale) string {
		return fmt.Sprintf("Park,%s %02d:00:00,%s,%d", s.date(), s.receipt%100/3, s.flavor, s.scoops)
	}}
)

const allSales = "SELECT kiosk, date, time, receipt, flavor, scoops, cents FROM sales ORDER BY 1, 2, 3, 4, 5, 6, 7"

func TestLoadingInPiecesGivesTheRowsOfTheWhole(t *testing.T) {
	t.Parallel()
	layouts := []tillLayout{withReceipts, withDatesAlone, withLinePrices, withRefundRows, withMidnights}
	rapid.Check(t, func(t *rapid.T) {
		sales := drawSales(t, 1, rapid.IntRange(1, 3).Draw(t, "days"), 1, 5)
		if i := rapid.IntRange(-1, len(sales)-1).Draw(t, "refunded"); i >= 0 {
			refund := sales[i]
			refund.isRefund = true
			refund.day, refund.receipt = sales[len(sales)-1].day, 920
			sales[i].wasRefunded = true
			sales = append(sales, refund)
		}
		sales[rapid.IntRange(0, len(sales)-1).Draw(t, "voided")].isVoid = true
		layout := layouts[rapid.IntRange(0, len(layouts)-1).Draw(t, "layout")]

		inPieces, whole := inMemory(t), inMemory(t)
		for n := range sales {
			inPieces.load("sales", "till.csv", layout.write(sales[:n+1]))
		}
		whole.load("sales", "till.csv", layout.write(sales))
		inPieces.expect(allSales, whole.query(allSales)...)
		inPieces.expectSound()
	})
}

// shop is the true sales, which a test adds to, corrects and voids.
type shop struct{ sales []sale }

func (shop *shop) change(t *rapid.T, since int) {
	first := slices.IndexFunc(shop.sales, func(s sale) bool { return s.day >= since })
	for range rapid.SampledFrom([]int{0, 1, 1, 3, 9}).Draw(t, "changes") {
		// An export that loses its first sale cannot be told from one that has moved on.
		if len(shop.sales)-first < 4 {
			return
		}
		i := rapid.IntRange(first+3, len(shop.sales)-1).Draw(t, "sale")
		if rapid.Bool().Draw(t, "is corrected") {
			shop.sales[i].scoops += 10
		} else if i < len(shop.sales)-1 {
			shop.sales = slices.Delete(shop.sales, i, i+1)
		}
	}
}

func (shop *shop) since(day int) []sale {
	return slices.DeleteFunc(slices.Clone(shop.sales), func(s sale) bool { return s.day < day })
}

func (shop *shop) rows() (rows []string) {
	for _, s := range shop.sales {
		rows = append(rows, fmt.Sprintf("%s|%s|%d", s.date(), s.flavor, s.scoops))
	}
	return slices.Sorted(slices.Values(rows))
}

const salesAsInTill = "SELECT date || '|' || flavor || '|' || scoops FROM sales ORDER BY 1"

func TestEachAnswerDoesWhatItsHintSaid(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom([]*tillLayout{&withReceipts, &withDatesAlone}).Draw(t, "layout")
		daysKept := rapid.IntRange(1, 5).Draw(t, "days in an export")
		hasNewNames := rapid.Bool().Draw(t, "new names")
		f, truth := newFixture(t), new(shop)
		for day := 1; day <= 5; day++ {
			truth.sales = append(truth.sales, drawSales(t, day, day, 6, 12)...)
			truth.change(t, day-daysKept+1)
			path := "till.csv"
			if hasNewNames {
				path = fmt.Sprint(day, ".csv")
			}
			text := layout.write(truth.since(day - daysKept + 1))
			if _, err := f.try("sales", path, text, options{}); err != nil {
				f.answerTruly(path, text, err, truth.rows())
			}
			f.expect(salesAsInTill, truth.rows()...)
		}
	})
}

// answerTruly tries each answer to a question, holds it to its hint, and undoes it. It then gives one that leaves
// the true rows.
func (f *fixture) answerTruly(path, text string, question error, truth []string) {
	wantError(f.t, question, store.ErrBadInput, "?")
	refusal, _ := errors.AsType[*store.Error](question)
	before := f.query(allSales)
	var right []store.Mode
	for _, remedy := range refusal.Problems[0].Remedies {
		trial := f.copied()
		mode := modes[remedy.Flags[0].Name]
		loaded := trial.loadWith("sales", path, text, options{Mode: mode})
		did := fmt.Sprintf(
			"would add %d rows, change %d and take back %d",
			loaded.Added,
			loaded.Changed,
			loaded.TakenBack,
		)
		equal(f.t, "the hint for --"+mode.Flag(), strings.Replace(remedy.After, " row,", " rows,", 1), did)
		equal(f.t, "rows stored", len(trial.query(allSales)), len(before)+int(loaded.Added-loaded.TakenBack))
		if slices.Equal(trial.query(salesAsInTill), truth) {
			right = append(right, mode)
		}
		if loaded.ID != 0 {
			trial.unload(loaded.ID)
		}
		trial.expect(allSales, before...)
	}
	if right == nil {
		f.t.Fatalf("no answer leaves the true rows:\n%s\n%s", said(refusal.Problems), text)
	}
	f.loadWith("sales", path, text, options{Mode: right[0]})
}

// copied returns a copy of the database, which has the same folder for its files.
func (f *fixture) copied() *fixture {
	other := newFixture(f.t)
	must(f.t, os.WriteFile(other.path, readFile(f.t, f.path), 0o666))
	other.dir = f.dir
	return other
}

// outing is a true workout, and which of two services have it.
type outing struct {
	id, metres int
	start      time.Time
	isIn       [2]bool
}

// diaryLayouts write an outing. The second service rounds its distance, and goes by the clock of another place.
var diaryLayouts = [2]func([]outing) string{
	func(outings []outing) string {
		text := "Activity ID,Date,Type,Distance (m),Duration (s)\n"
		for _, o := range outings {
			text += fmt.Sprintf(
				"%d,%s,Run,%d,%d\n",
				9_000_000+o.id,
				o.start.Format(time.RFC3339),
				o.metres+3,
				o.metres/3,
			)
		}
		return text
	},
	func(outings []outing) string {
		text := "Activity Type,Date,Distance (km)\n"
		for _, o := range slices.Backward(outings) {
			local := o.start.Add(-5 * time.Hour).Format(time.DateTime)
			text += fmt.Sprintf("Running,%s,%.2f\n", local, float64(o.metres)/1000)
		}
		return text
	},
}

// club is two exports of one runner's outings.
type club struct {
	*fixture
	outings []outing
}

func (c *club) export(service int) store.Loaded {
	its := slices.DeleteFunc(slices.Clone(c.outings), func(o outing) bool { return !o.isIn[service] })
	flags := options{Set: list("runner=Ada"), Timezone: "UTC"}
	return c.loadWith("diary", fmt.Sprint(service, ".csv"), diaryLayouts[service](its), flags)
}

func (c *club) expectEachOnce() {
	var want []string
	for _, o := range c.outings {
		if o.isIn[0] || o.isIn[1] {
			want = append(want, fmt.Sprint(o.metres))
		}
	}
	c.expect("SELECT distance / 10 * 10 FROM diary ORDER BY 1", want...)
}

const allWorkouts = "SELECT * FROM diary ORDER BY id"

func TestEveryWorkoutOfTwoExportsIsThereOnce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		c := &club{fixture: inMemory(t)}
		var loads []int64
		var before [][]string
		for week := range 4 {
			inEither := rapid.SampledFrom([][2]bool{{true, true}, {true}, {false, true}})
			for _, isIn := range rapid.SliceOfN(inEither, 0, 4).Draw(t, "has") {
				c.add(isIn)
			}
			// The first and last of an export show where it starts and ends.
			c.add([2]bool{true, true})
			if week > 0 {
				c.change(t)
			}
			order := rapid.SliceOfN(rapid.IntRange(0, 1), 0, 2).Draw(t, "order")
			for _, service := range append(order, rapid.Permutation([]int{0, 1}).Draw(t, "last")...) {
				rows, _ := c.tryQuery(allWorkouts)
				if id := c.export(service).ID; id != 0 {
					loads, before = append(loads, id), append(before, rows)
				}
			}
			c.expectEachOnce()
		}
		c.expectSound()
		for i, id := range slices.Backward(loads) {
			c.unload(id)
			c.expect(allWorkouts, before[i]...)
		}
		c.expect("SELECT count(*) FROM tally_claims", "0")
	})
}

func (c *club) add(isIn [2]bool) {
	if c.outings == nil {
		isIn = [2]bool{true, true}
	}
	n := len(c.outings)
	start := time.Date(2026, 3, 1, 2, 7, 11, 0, time.UTC).Add(time.Duration(n) * 9 * time.Hour)
	c.outings = append(c.outings, outing{id: n, metres: 3000 + 400*n, start: start, isIn: isIn})
}

// change deletes an outing from one service, or shortens one that both have had.
func (c *club) change(t *rapid.T) {
	if len(c.outings) < 8 {
		return
	}
	o := &c.outings[rapid.IntRange(1, len(c.outings)-7).Draw(t, "edited")]
	if service := rapid.IntRange(-1, 1).Draw(t, "deleted from"); service >= 0 {
		o.isIn[service] = false
	} else {
		o.metres -= 100
	}
}
