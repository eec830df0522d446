package totals

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/db"
)

// Seen is told, once some rows have been added to the totals or taken from them, the spellings in each of their Columns.
type Seen func(sign int64, spellings [2][]string) error

// NewAdder returns an Adder of rows whose ids are from first on. With the sign -1 it takes them away.
func NewAdder(t *db.Tx, log *Log, sign, first int64, seen Seen) (*Adder, error) {
	a := &Adder{tx: t, log: log, sign: sign, byDay: map[int64]bool{}}
	a.reset()
	a.store = func() error {
		if len(a.blocks) == 0 {
			return nil
		}
		if err := a.storeTotals(); err != nil {
			return err
		}
		if err := a.storeBlocks(); err != nil {
			return err
		}
		return seen(sign, [2][]string{a.words[0].list, a.words[1].list})
	}
	blocks, err := log.blocks(t, first)
	for _, b := range blocks {
		a.byDay[b.Number] = b.ByDay
	}
	return a, err
}

// entry is a row of a totals table: a series, and the number of a name or a pair in it.
type entry struct{ series, number int32 }

// entries returns the series, and those of their sums that have rows, in the table's order. Each of its pages is then written once.
func (a *Adder) entries() (all []*series, entries []entry) {
	all = slices.SortedFunc(maps.Values(a.series), func(x, y *series) int { return cmp.Or(cmp.Compare(x.grain, y.grain), cmp.Compare(x.span, y.span)) })
	var orders [names + 1][]int32
	for shape, count := range [...]int{1, len(a.words[0].list), len(a.words[1].list), len(a.pairs.list)} {
		for number := range count {
			orders[shape] = append(orders[shape], int32(number))
		}
		slices.SortFunc(orders[shape], func(x, y int32) int {
			one, other := a.texts(Parts(shape), x), a.texts(Parts(shape), y)
			return slices.Compare(one[:], other[:])
		})
	}
	for i, s := range all {
		for _, number := range orders[s.grain&names] {
			if at := int(number) * len(a.log.measures); at < len(s.sums) && s.sums[at] != 0 {
				entries = append(entries, entry{int32(i), number})
			}
		}
	}
	return all, entries
}

// wordsOf returns the numbers of the names that a number of a grain stands for, with -1 for one that the grain lacks.
func (a *Adder) wordsOf(grain Parts, number int32) [2]int32 {
	switch grain & names {
	case First:
		return [2]int32{number, -1}
	case Second:
		return [2]int32{-1, number}
	case names:
		return a.pairs.list[number]
	}
	return [2]int32{-1, -1}
}

func (a *Adder) texts(grain Parts, number int32) (texts [2]string) {
	for column, word := range a.wordsOf(grain, number) {
		if word >= 0 {
			texts[column] = a.words[column].list[word]
		}
	}
	return texts
}

func (a *Adder) storeTotals() error {
	all, entries := a.entries()
	// Each column's names follow a blank, which is where the number -1 leads.
	words := slices.Concat([]string{""}, a.words[0].list, []string{""}, a.words[1].list)
	starts, spans := [2]int{1, len(a.words[0].list) + 2}, len(words)
	for _, s := range all {
		words = append(words, s.span)
	}
	var additions []string
	for _, column := range a.log.measures {
		additions = append(additions, fmt.Sprintf("%[1]s = %[1]s + excluded.%[1]s", column))
	}
	statement := "INSERT OR FAIL INTO " + a.log.table() + " " + db.Rows + " ON CONFLICT DO UPDATE SET " + strings.Join(additions, ", ")
	width := len(a.log.measures)
	_, err := a.tx.Bulk(statement, "(?,?"+strings.Repeat(",?", len(a.log.Columns)+width)+")", words, len(entries), func(b *db.Binder, i int) {
		e := entries[i]
		s := all[e.series]
		b.Int(int64(s.grain))
		b.Word(spans + int(e.series))
		numbers := a.wordsOf(s.grain, e.number)
		for column := range a.log.Columns {
			b.Word(starts[column] + int(numbers[column]))
		}
		for _, sum := range s.sums[int(e.number)*width:][:width] {
			b.Int(a.sign * sum)
		}
	})
	return err
}
