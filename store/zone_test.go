package store_test

import (
	"io"
	"testing"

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
