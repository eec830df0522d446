package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store"
)

// weighedExport returns a till's file with a receipt for each quantity. One that is empty has been voided.
func weighedExport(quantities ...string) string {
	var text strings.Builder
	text.WriteString("date,receipt,kiosk,flavor,scoops\n")
	for i, quantity := range quantities {
		if quantity != "" {
			fmt.Fprintf(&text, "2026-03-02 10:%02d,R%d,Park,Fudge,%s\n", i%60, i, quantity)
		}
	}
	return text.String()
}

const scoopsByID = "SELECT scoops FROM sales ORDER BY id"

func TestFractionsAreCorrectedTakenBackAndRestored(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	first := list("0.1", "2", "999999999.999", "0.002", "0.7", "1", "1")
	f.load("sales", "till.csv", weighedExport(first...))
	respelt := weighedExport("0.100", "2.0", "999999999.999", "2e-3", "0.7000000000000001", "1", "1")
	equal(t, "the same in other digits", f.load("sales", "till.csv", respelt).ID, 0)

	// Two scoops and two thousandths must not pass for each other.
	later := f.load("sales", "till.csv", weighedExport("0.101", "0.002", "", "2", "0.7", "1", "1"))
	equal(t, "the later export", deeds(later), "+0 ~3 -1")
	f.expect(scoopsByID, "0.101", "0.002", "2", "0.7", "1", "1")
	f.unload(later.ID)
	f.expect(scoopsByID, first...)
	f.expectSound()
}

// sqlite3 writes the original of an edited row as JSON, and tally must read the very same number from that.
func TestOriginalsOfFractionsOutliveAnEditInTheShell(t *testing.T) {
	t.Parallel()
	needShell(t)
	f := newFixture(t)
	var quantities []string
	for i := range int64(1500) {
		quantities = append(quantities, inUnits(i*i*i*293-7))
	}
	f.load("sales", "till.csv", weighedExport(quantities...))
	f.shell("UPDATE sales SET scoops = 3.125")
	// The first quantity is written in another way, so the file is compared row by row.
	quantities[0] += "0"
	loaded := f.load("sales", "till.csv", weighedExport(append(quantities, "0.5")...))
	equal(t, "the later export", deeds(loaded), "+1 ~0 -0")
	equal(t, "the report", f.report(store.TopFlavors, store.Selection{}), list("1|Fudge|4688"))
	f.expectSound()
}

func TestUndoRestoresEveryFractionToTheBit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var quantities, corrected []string
	for i := range int64(1500) {
		quantities = append(quantities, inUnits(i*i*i*293-7))
		corrected = append(corrected, inUnits(i*i*i*293-8))
	}
	f.load("sales", "till.csv", weighedExport(quantities...))
	f.expect(scoopsByID, quantities...)
	later := f.loadWith("sales", "till.csv", weighedExport(corrected...), refreshing)
	f.expect(scoopsByID, corrected...)
	f.unload(later.ID)
	f.expect(scoopsByID, quantities...)
	f.expectSound()
}
