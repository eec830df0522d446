package store_test

import (
	"io"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

// meanwhile is an empty stream that does something when it is read.
type meanwhile func()

func (m meanwhile) Read([]byte) (int, error) {
	m()
	return 0, io.EOF
}

func TestZoneThatIsRecordedAfterAFileWasRead(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("flavors", "", "flavor\nMint\n")
	record := func() { f.edit("REPLACE INTO tally_time_zone VALUES (1, 'Pacific/Kiritimati')") }
	sources := []store.Source{
		f.writeSource("till.csv", "Date,Store,Item,Qty\n2026-03-01T12:00:00Z,Park,Mint,1\n"),
		{Name: "later", Reader: meanwhile(record)},
	}
	_, err := f.Load(t.Context(), "sales", sources, options{})
	must(t, err)
	f.expect("SELECT date, time, name FROM sales, tally_time_zone", "2026-03-02|02:00:00|Pacific/Kiritimati")
}

func TestTodayIsThatOfTheDatabasesZone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.load("sales", "", "Date,Store,Item,Qty\n2026-03-01,Park,Mint,1\n2026-03-02,Park,Mint,2\n")
	evening := time.Date(2026, 3, 1, 20, 0, 0, 0, time.UTC)
	for zone, want := range map[string]struct{ scoops, lastDate string }{
		"Asia/Tokyo":   {"2", "2026-03-02"},
		"America/Lima": {"1", "2026-03-01"},
		"Mars/Olympus": {"1", "2026-03-01"},
	} {
		f.edit("REPLACE INTO tally_time_zone VALUES (1, ?)", zone)
		today := f.report("top-flavors", store.Selection{Period: "today", Now: evening})
		equal(t, zone, today, []string{"1|Mint|" + want.scoops})
		var standings []store.Standing
		must(t, f.Read(t.Context(), func(r *store.Reader) (err error) {
			standings, err = r.Status([]store.Watch{{Table: "sales"}}, evening)
			return err
		}))
		equal(t, zone, standings[0].LastDate, want.lastDate)
	}
}
