package ledger

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
)

// A copy that the sqlite3 shell's .clone made of a file in format 5 has lost its
// prints. This file makes them again from the hashes, which the copy still has.

// lostFlags stands for flags that are not known, and so are taken to match any.
const lostFlags = ""

// Unprinted returns the loads of a table that have no print, in order.
func Unprinted(t *db.Tx, table *dataset.Table) ([]int64, error) {
	return db.All[int64](t, `
		SELECT id FROM loads
		-- The counts spare a sound database the search.
		WHERE (SELECT count(*) FROM loads) > (SELECT count(*) FROM load_prints)
		  AND table_name = ? AND id NOT IN (SELECT load_id FROM load_prints)
		ORDER BY id`, table.Name)
}

// Recover gives a load a print, given the ids that bound its rows.
func Recover(t *db.Tx, load, firstRow, lastRow int64) error {
	series, err := db.One[int64](t, "SELECT coalesce(min(series), ?1) FROM load_records WHERE load_id = ?1", load)
	if err != nil {
		return err
	}
	p, merged := &overlap.Print{Load: load, Series: series, Former: true}, false
	err = Chunks(t, series, cell.Span{}, func(c overlap.Chunk) bool {
		if c.Load > load {
			return false
		}
		for i := range c.Hashes.Len() {
			p.Records++
			p.RecordSum += c.Hashes.At(i)
			merged = merged || c.Hashes.IsLeftOut(i)
		}
		const size = 8 * overlap.Ends
		p.Head = append(p.Head, c.Hashes[:min(len(c.Hashes), size-len(p.Head))]...)
		p.Tail = append(p.Tail, c.Hashes...)
		p.Tail = slices.Clone(p.Tail[max(len(p.Tail)-size, 0):])
		return true
	})
	if err != nil {
		return err
	}
	return AddPrint(t, p, Extras{Flags: lostFlags, Merged: merged, FirstRow: firstRow, LastRow: lastRow})
}
