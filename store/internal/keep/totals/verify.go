package totals

import (
	"hash/maphash"

	"github.com/tally/tally/store/internal/db"
)

// Verify sums a log's rows again, as they were at the last write, and returns the names of the tables that differ
// from that. The log's state must be trusted.
func Verify(t *db.Tx, log *Log, s State) (wrong []string, err error) {
	stored, err := readBlocks(t, log, lowestID)
	if err != nil {
		return nil, err
	}
	var summed []block
	balance := totalsBalance{seed: maphash.MakeSeed()}
	adder := newAdder(log, stored, func(some *summary) error {
		summed = append(summed, some.blocks...)
		balance.addSummary(some)
		return nil
	})
	for _, rows := range []string{log.uneditedRows(s), log.rowsBeforeEdits()} {
		if err := scanInto(adder, t, log, rows); err != nil {
			return nil, err
		}
	}
	if err := balance.subtractStored(t, log); err != nil {
		return nil, err
	}
	if balance.sums != (Sums{}) {
		wrong = append(wrong, log.totalsName())
	}
	if !blocksAgree(stored, summed) {
		wrong = append(wrong, "tally_blocks")
	}
	// tally_edits has no receipts, so orders cannot be counted as they were. Groups are checked in an unedited log.
	if log.groups == nil || s.Edited {
		return wrong, nil
	}
	areRight, err := groupsAreRight(t, log)
	if !areRight {
		wrong = append(wrong, log.groups.name)
	}
	return wrong, err
}

// blocksAgree reports whether the stored blocks hold just the rows that were summed, where a block may come in pieces.
// A stored block's dates may be wider than its rows, but never narrower.
func blocksAgree(stored, summed []block) bool {
	unaccounted := map[int64]block{}
	for _, b := range stored {
		unaccounted[b.Number] = b
	}
	for _, piece := range summed {
		b := unaccounted[piece.Number]
		if !b.includesDatesOf(piece) {
			return false
		}
		b.Rows -= piece.Rows
		unaccounted[piece.Number] = b
	}
	for _, b := range unaccounted {
		if b.Rows != 0 {
			return false
		}
	}
	return true
}

// totalsBalance compares two sets of totals without holding either. It weighs each total by a hash of its key, adds
// those of one set and subtracts those of the other. Equal sets leave zeros, in whatever pieces and order they come.
type totalsBalance struct {
	seed maphash.Seed
	sums Sums
}

// totalKey is the key of a table of totals.
type totalKey struct {
	seriesKey
	names [2]string
}

func (b *totalsBalance) count(key totalKey, sums []int64, sign int64) {
	// With an odd weight, no difference in one sum can wrap around to zero.
	weight := int64(maphash.Comparable(b.seed, key) | 1)
	for i, sum := range sums {
		b.sums[i] += sign * weight * sum
	}
}

func (b *totalsBalance) addSummary(s *summary) {
	allSeries, totals := s.sorted()
	for _, total := range totals {
		series := allSeries[total.series]
		key := totalKey{series.seriesKey, s.namesIn(series.grain, total.slot)}
		b.count(key, s.sumsIn(series, total.slot), Plus)
	}
}

func (b *totalsBalance) subtractStored(t *db.Tx, log *Log) error {
	const partsAt, spanAt, firstAt, secondAt, measuresAt = 0, 1, 2, 3, 4
	query := "SELECT parts, span, " + log.totalsColumns(len(log.measures)) + " FROM " + log.totalsTable()
	sums := make([]int64, len(log.measures))
	return t.ScanAll(query, func(r db.Row) error {
		key := totalKey{
			seriesKey: seriesKey{grain: Parts(r.Int(partsAt)), span: r.Text(spanAt)},
			names:     [2]string{r.Text(firstAt), r.Text(secondAt)},
		}
		for i := range sums {
			sums[i] = r.Int(measuresAt + int32(i))
		}
		b.count(key, sums, Minus)
		return nil
	})
}
