package store_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// These tests are about what one file of sales proves for the others with its headers.

// onDay returns a till's file. Each row is a kiosk and the cells after the date.
func onDay(header string, day int, rows ...string) string {
	text := "Kiosk,Date," + header + "\n"
	for _, row := range rows {
		kiosk, rest, _ := strings.Cut(row, ",")
		text += fmt.Sprintf("%s,2026-06-%02d,%s\n", kiosk, day, rest)
	}
	return text
}

func pricesOn(day int, rows ...string) string { return onDay("Item,Qty,Price", day, rows...) }

func refundsOn(day int, rows ...string) string { return onDay("Type,Status,Item,Qty", day, rows...) }

// These are rows that prove the money to be the row's, and an item's.
var (
	inProportion = list("Park,Mint,1,2.50", "Park,Mint,2,5.00")
	atOnePrice   = list("Park,Lime,1,3.00", "Park,Lime,2,3.00", "Park,Lime,3,3.00")
)

const (
	twoPlums   = "Park,Plum,2,4.00"
	plumsMoney = "SELECT cents FROM sales WHERE flavor = 'Plum' ORDER BY date"

	refundedSale = "Park,Sale,Refunded,Mint,4"
	itsRefund    = "Park,Refund,Paid,Mint,4"
	paidSale     = "Park,Sale,Paid,Lime,1"
	mintScoops   = "SELECT scoops FROM sales WHERE flavor = 'Mint' ORDER BY date"
)

func (f *fixture) writeSource(name, text string) store.Source {
	path := filepath.Join(f.dir, name)
	must(f.t, os.WriteFile(path, []byte(text), 0o666))
	return store.Source{Name: path}
}

// loadByHints loads some files of sales. While that stops, it loads each file that is named with the first remedy.
func (f *fixture) loadByHints(sources, earlier []store.Source) {
	_, err := f.Load(f.t.Context(), "sales", sources, options{})
	stop, isStopped := errors.AsType[*store.Error](err)
	if !isStopped {
		must(f.t, err)
		return
	}
	for _, p := range stop.Problems {
		remedy := p.Remedies[0]
		o := options{Refunds: list(remedy.Flags[0].Value)}
		if remedy.Flags[0].Name == "map" {
			o = options{Map: list(remedy.Flags[0].Value)}
		}
		for _, source := range earlier {
			if strings.Contains(remedy.Before, filepath.Base(source.Name)) {
				_, err := f.Load(f.t.Context(), "sales", []store.Source{source}, o)
				must(f.t, err)
			}
		}
	}
	_, err = f.Load(f.t.Context(), "sales", sources, options{})
	must(f.t, err)
}

func TestDailyFilesInAnyOrderGiveTheRowsOfTheWhole(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		const days = 4
		sales := drawSales(t, 1, days, 1, 3)
		refunded := rapid.IntRange(0, len(sales)-1).Draw(t, "refunded")
		refund := sales[refunded]
		refund.isRefund = true
		refund.day = rapid.IntRange(refund.day, days).Draw(t, "day of the refund")
		sales[refunded].wasRefunded = true
		busyDay := rapid.IntRange(1, days).Draw(t, "busy day")
		oneFig, twoFigs := sale{day: busyDay, flavor: "Fig", scoops: 1}, sale{day: busyDay, flavor: "Fig", scoops: 2}
		sales = append(sales, refund, oneFig, twoFigs)
		layout := []tillLayout{withLinePrices, withRefundRows}[rapid.IntRange(0, 1).Draw(t, "layout")]

		daily, whole := inMemory(t), inMemory(t)
		var command, earlier []store.Source
		for i, day := range rapid.Permutation([]int{1, 2, 3, 4}).Draw(t, "order") {
			var ofDay []sale
			for _, s := range sales {
				if s.day == day {
					ofDay = append(ofDay, s)
				}
			}
			command = append(command, daily.writeSource(fmt.Sprintf("day%d.csv", day), layout.write(ofDay)))
			if i < days-1 && rapid.Bool().Draw(t, "with the next") {
				continue
			}
			earlier = append(earlier, command...)
			if rapid.Bool().Draw(t, "with the earlier") {
				command = earlier
			}
			daily.loadByHints(command, earlier)
			command = nil
		}
		whole.load("sales", "all.csv", layout.write(sales))
		equal(t, "sales", daily.query(allSales), whole.query(allSales))
		daily.expectSound()
	})
}

func TestWhichProofAQuietFileGoesBy(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "1.csv", pricesOn(1, inProportion...))
	f.load("sales", "2.csv", pricesOn(2, "Pier,Lime,1,3.00", "Pier,Lime,2,3.00", "Pier,Lime,3,3.00"))
	f.expect("SELECT cents FROM sales WHERE kiosk = 'Pier'", "300", "600", "900")
	f.load("sales", "own kiosk.csv", pricesOn(3, twoPlums))
	f.load("sales", "latest.csv", pricesOn(4, "Zoo,Plum,2,4.00"))
	f.load("sales", "other headers.csv", onDay("Item,Qty,Price,Note", 5, twoPlums))
	f.expect(plumsMoney, "400", "800", "800")
}

func TestTwoScoopsForThePriceOfOneProveNothing(t *testing.T) {
	t.Parallel()
	odd := pricesOn(2, "Park,Lime,1,3.00", "Park,Lime,2,3.00", twoPlums)
	const moneyOfThatDay = "SELECT cents FROM sales WHERE date = '2026-06-02' ORDER BY id"

	after := inMemory(t)
	after.load("sales", "1.csv", pricesOn(1, inProportion...))
	after.load("sales", "2.csv", odd)
	after.load("sales", "3.csv", pricesOn(3, twoPlums))
	after.expect(moneyOfThatDay, "300", "300", "400")
	after.expect(plumsMoney, "400", "400")

	before := inMemory(t)
	before.load("sales", "today.csv", odd)
	before.load("sales", "today.csv", pricesOn(3, inProportion...))
	before.expect(moneyOfThatDay, "300", "300", "400")
}

func TestProofThatItsFileOutgrowsIsForgotten(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "1.csv", pricesOn(1, inProportion...))
	grown := f.load("sales", "1.csv", pricesOn(1, append(inProportion, atOnePrice...)...))
	f.expect("SELECT cents FROM sales ORDER BY id", "250", "1000", "300", "600", "900")
	quiet := f.load("sales", "2.csv", pricesOn(2, twoPlums))
	f.expect(plumsMoney, "800")

	f.unload(quiet.ID)
	f.unload(grown.ID)
	f.load("sales", "2.csv", pricesOn(2, twoPlums))
	f.expect(plumsMoney, "400")
}

func TestGuessesThatRaiseNoStop(t *testing.T) {
	t.Parallel()
	for name, settle := range map[string]func(*fixture){
		"its row was deleted": func(f *fixture) { f.edit("DELETE FROM sales") },
		"or mended by hand":   func(f *fixture) { f.edit("UPDATE sales SET cents = 400") },
		"it was unloaded":     func(f *fixture) { f.unload(1) },
		"a flag confirmed it": func(f *fixture) {
			f.loadWith("sales", "1.csv", pricesOn(1, twoPlums), options{Map: list("price=Price")})
		},
		"a proof confirmed it": func(f *fixture) { f.load("sales", "2.csv", pricesOn(2, atOnePrice...)) },
		"one item made no difference": func(f *fixture) {
			f.unload(1)
			f.load("sales", "1.csv", pricesOn(1, "Park,Plum,1,2.00"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.load("sales", "1.csv", pricesOn(1, twoPlums))
			_, err := f.try("sales", "3.csv", pricesOn(3, inProportion...), options{})
			wantError(t, err, store.ErrBadInput, "--map revenue=Price")
			settle(f)
			before := f.query(plumsMoney)
			wantWarning(t, f.load("sales", "3.csv", pricesOn(3, inProportion...)), "")
			f.expect(plumsMoney, before...)
		})
	}
}

func TestLaterWindowCorrectsOnlyWhatItCovers(t *testing.T) {
	t.Parallel()
	const header = "Kiosk,Date,Receipt,Item,Qty,Price\n"
	const first, second = "Park,2026-06-01 10:00:01,1,Plum,2,4.00\n", "Park,2026-06-02 10:00:02,2,Plum,2,4.00\n"
	const third = "Park,2026-06-03 10:00:03,3,Plum,1,2.00\n"
	f := inMemory(t)
	f.load("sales", "a.csv", header+first+second)
	_, err := f.try("sales", "b.csv", header+second+third, options{})
	wantError(t, err, store.ErrBadInput, "correct the revenue of 1 row")
	wantWarning(t, f.load("sales", "c.csv", header+third+second+first), "")
	f.expect(plumsMoney, "400", "400", "200")
}

func TestPriceThatWasTakenForTheRows(t *testing.T) {
	t.Parallel()
	const header = "Item,Qty,Net Price"
	f := inMemory(t)
	f.load("sales", "", onDay(header, 1, twoPlums, "Park,Plum,-3,4.00"))
	_, err := f.try("sales", "2.csv", onDay(header, 2, atOnePrice...), options{})
	wantError(t, err, store.ErrBadInput, "--map 'price=Net Price'")
	wantWarning(t, f.loadWith("sales", "2.csv", onDay(header, 2, atOnePrice...), refreshing), "revenue of 2 rows")
	f.expect("SELECT cents FROM sales ORDER BY id", "800", "-1200", "300", "600", "900")
	f.expectSound()
}

func TestUndatedFileCanAnswerForOneThatIsGone(t *testing.T) {
	t.Parallel()
	const header = "Kiosk,Item,Qty,Price\n"
	busy := header + strings.Join(inProportion, "\n") + "\n"
	f := inMemory(t)
	f.load("sales", "", header+twoPlums+"\n")
	_, err := f.try("sales", "2.csv", busy, options{})
	wantError(t, err, store.ErrBadInput, "--append would load this file")
	f.loadWith("sales", "2.csv", busy, options{Mode: store.Append})
	f.expect(plumsMoney, "400")
}

func TestStopNamesTenFiles(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	for day := 1; day <= 11; day++ {
		f.load("sales", fmt.Sprint(day, ".csv"), pricesOn(day, twoPlums))
	}
	_, err := f.try("sales", "busy.csv", pricesOn(12, inProportion...), options{})
	wantError(t, err, store.ErrBadInput, "the same of 1 more file\n")
}

func TestRefundWhoseSaleIsInAFileThatIsGone(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("sales", "1.csv", refundsOn(1, refundedSale, paidSale))
	_, err := f.try("sales", "2.csv", refundsOn(2, itsRefund), refreshing)
	wantError(t, err, store.ErrBadInput, "--refunds Type=Refund")

	must(t, os.Remove(filepath.Join(f.dir, "1.csv")))
	_, err = f.try("sales", "2.csv", refundsOn(2, itsRefund), options{})
	wantError(t, err, store.ErrBadInput, "--refresh would load this file all the same")
	wantWarning(t, f.loadWith("sales", "2.csv", refundsOn(2, itsRefund), refreshing), "without 1 sale")
	wantWarning(t, f.load("sales", "3.csv", refundsOn(3, itsRefund)), "")
	f.load("sales", "4.csv", refundsOn(4, refundedSale))
	f.expect(mintScoops, "-4", "-4", "4")
}

func TestWhatAnEarlierReleaseReadRaisesNoStop(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "prices.csv", pricesOn(1, twoPlums))
	f.load("sales", "refunds.csv", refundsOn(2, paidSale, refundedSale))
	f.edit(`
		UPDATE tally_versions
		SET headers = 0, price_column = '', price_means = '', price_basis = '', refunds_basis = '', refunded = 0`)
	f.load("sales", "prices.csv", pricesOn(1, twoPlums, "Park,Fig,1,3.00"))
	f.load("sales", "refunds.csv", refundsOn(2, paidSale, refundedSale, paidSale))

	wantWarning(t, f.load("sales", "3.csv", pricesOn(3, inProportion...)), "")
	wantWarning(t, f.load("sales", "4.csv", refundsOn(4, itsRefund)), "")
	f.expect(plumsMoney, "800")
}

func TestProofInALaterBatchOfAnUpdate(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	feed := store.Feed{Table: "sales", Folder: f.dir, Options: options{Source: "tills"}}
	feed.Files = append(feed.Files, f.writeSource("quiet.csv", pricesOn(1, twoPlums)))
	for i := range 500 {
		feed.Files = append(feed.Files, f.writeSource(fmt.Sprint(i, ".csv"), ""))
	}
	feed.Files = append(feed.Files, f.writeSource("busy.csv", pricesOn(2, inProportion...)))
	must(t, f.Update(t.Context(), feed, func(_ store.Loaded, refusal error) { must(t, refusal) }))
	f.expect(plumsMoney, "400")
}
