package store_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

func TestStatusOfATableFindsEachLastDate(t *testing.T) {
	sales := "kiosk,flavor,scoops,date\nClosed,Mint,1,2025-12-30\nClosed,Mint,1,2026-01-02\n"
	for day := 1; day <= 20; day++ {
		sales += fmt.Sprintf("Pier,Mint,1,2026-03-%02d\n", day)
	}
	sales += "Park,Mint,1,2026-03-08\nPark,Mint,1,2026-03-19\nPlanned,Mint,1,2026-04-01\n"
	f := newFixture(t)
	f.load("sales", "", sales)
	f.load("sales", "", "kiosk,flavor,scoops\nCart,Mint,1\n")
	f.load("visits", "", "page_code,date\n/a,2026-03-02\n/b,2026-03-03\n/b,2026-04-01\n")

	expect := func(want ...string) {
		t.Helper()
		watches := []store.Watch{{Table: "sales", Expects: true, Days: 2}, {Table: "visits"}}
		var got []string
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			standings, err := r.Status(watches, time.Date(2026, 3, 15, 12, 0, 0, 0, time.Local))
			for _, s := range standings {
				got = append(got, fmt.Sprintf("%s|%d|%s|%s", s.Name, s.Rows, s.LastDate, s.State))
			}
			return err
		}))
		equal(t, "standings", got, want)
	}
	expect("Cart|1||ok", "Closed|2|2026-01-02|stale", "Park|2|2026-03-08|stale", "Pier|20|2026-03-15|ok",
		"Planned|1||stale", "|3|2026-03-03|ok")

	f.edit("DELETE FROM sales WHERE date IN ('2026-01-02', '2026-03-15', '2026-04-01')")
	f.edit("INSERT INTO sales (kiosk, flavor, scoops, date) VALUES ('park', 'Mint', 1, '2026-03-13')")
	edited := []string{
		"Cart|1||ok", "Closed|1|2025-12-30|stale", "Park|3|2026-03-13|ok", "Pier|19|2026-03-14|ok", "|3|2026-03-03|ok",
	}
	expect(edited...)
	f.edit("DROP TRIGGER tally_sales_updating")
	expect(edited...)
}
