package store_test

import (
	"testing"

	"github.com/tally/tally/store"
)

func TestAPresetAsksNothingAboutRowsReadWithoutIt(t *testing.T) {
	const shopify = "Name,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem price,Location\n"
	const orders = `#6,paid,2026-06-01 16:00:01,1,Mint,3,Gate
#5,paid,2026-06-01 15:00:01,1,Lime,3,
#4,expired,2026-06-01 14:00:01,1,Plum,3,
#3,paid,2026-06-01 13:00:01,1,Mint,3,
#3,,2026-06-01 13:00:01,1,Lime,3,
#2,paid,2026-06-01 12:00:01,1,Mint,3,Gate
#1,paid,2026-06-01 11:00:01,1,Mint,3,Gate
`
	f := newFixture(t)
	_, err := f.try("sales", "s.csv", shopify+orders, store.LoadOptions{Fill: []string{"Location"}, Preset: "none"})
	must(t, err)
	next := shopify + "#7,paid,2026-06-01 17:00:01,1,Mint,3,Gate\n" + orders
	loaded, err := f.try("sales", "s.csv", next, store.LoadOptions{Fill: []string{"Location"}})
	must(t, err)
	equal(t, "preset", loaded.Preset, "Shopify orders")
	equal(t, "added, taken back and total", []int64{loaded.Added, loaded.TakenBack, loaded.Total}, []int64{4, 4, 7})
}

func TestAChosenPresetIsNoFlag(t *testing.T) {
	const square = "Location,Item,Qty,Gross Sales,Net Sales\nPark,Mint,1,3,3\nPark,Lime (Voided),1,0,0\n"
	f := newFixture(t)
	equal(t, "preset", f.load("sales", "square.csv", square).Preset, "Square items")
	f.load("sales", "plain.csv", "kiosk,flavor,scoops\nPier,Plum,7\n")
	f.expect("SELECT count(DISTINCT reading) FROM tally_versions", "1")

	loaded, err := f.try("sales", "square.csv", square, store.LoadOptions{Preset: "none"})
	must(t, err)
	equal(t, "rows once it is read anew", loaded.Total, 3)
}
