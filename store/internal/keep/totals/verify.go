package totals

import (
	"cmp"
	"hash/maphash"
	"maps"
	"math"
	"strings"

	"github.com/tally/tally/store/internal/db"
)

// Verify returns the names of the tables that do not hold a log's rows as they were summed. Its state must be trusted.
func (l *Log) Verify(t *db.Tx, s State) (wrong []string, err error) {
	stored, err := l.blocks(t, math.MinInt64)
	if err != nil {
		return nil, err
	}
	blocks, outside := map[int64]block{}, false
	for _, b := range stored {
		blocks[b.Number] = b
	}
	a, err := NewAdder(t, l, 1, math.MinInt64, nil)
	if err != nil {
		return nil, err
	}
	want, have := digest{seed: maphash.MakeSeed()}, digest{}
	a.store = func() error {
		all, entries := a.entries()
		for _, e := range entries {
			s := all[e.series]
			want.add(s.seriesKey, a.texts(s.grain, e.number), s.sums[int(e.number)*len(l.measures):][:len(l.measures)])
		}
		for _, some := range a.blocks {
			b := blocks[some.Number]
			// A block's span may be wider than its rows, but never narrower.
			outside = outside || some.Last > b.Last || some.First != "" && (b.First == "" || some.First < b.First)
			b.Rows -= some.Rows
			blocks[some.Number] = b
		}
		return nil
	}
	if err := cmp.Or(a.scan(l.untouched(s)), a.scan(l.before())); err != nil {
		return nil, err
	}
	have.seed = want.seed
	sums := make([]int64, len(l.measures))
	err = t.ScanAll("SELECT parts, span, "+l.nameColumns()+", "+strings.Join(l.measures, ", ")+" FROM "+l.table(), func(r db.Row) error {
		for i := range sums {
			sums[i] = r.Int(int32(4 + i))
		}
		have.add(seriesKey{Parts(r.Int(0)), r.Text(1)}, [2]string{r.Text(2), r.Text(3)}, sums)
		return nil
	})
	if have != want {
		wrong = append(wrong, strings.TrimPrefix(l.table(), "main."))
	}
	maps.DeleteFunc(blocks, func(_ int64, b block) bool { return b.Rows == 0 })
	if outside || len(blocks) > 0 {
		wrong = append(wrong, "tally_blocks")
	}
	return wrong, err
}

// digest stands for a table of totals. It weighs each sum by a hash of its key, so the sums may come in any pieces and any order.
type digest struct {
	seed maphash.Seed
	sums Sums
}

func (d *digest) add(key seriesKey, texts [2]string, sums []int64) {
	weight := int64(maphash.Comparable(d.seed, struct {
		seriesKey
		texts [2]string
	}{key, texts}) | 1)
	for i, sum := range sums {
		d.sums[i] += weight * sum
	}
}
