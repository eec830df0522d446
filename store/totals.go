package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
)

// sums gathers in memory what rows add to the derived tables, or take from them.
type sums struct {
	set *dataset.Table
	// terms holds, by dataset.Part, each text or date in use.
	terms  [3]map[string]*term
	order  []*term
	totals []sumTable
	blocks []block
	size   int
}

// term is a text or a date that rows hold.
type term struct {
	text string
	part dataset.Part
	id   int32
	rows int64
}

type block struct {
	number, rows, undated int64
	first, last           string
}

func newSums(set *dataset.Table) *sums {
	s := &sums{set: set, totals: make([]sumTable, len(set.Totals))}
	for i := range s.terms {
		s.terms[i] = map[string]*term{}
	}
	return s
}

func (s *sums) term(part dataset.Part, text string) *term {
	t := s.terms[part][text]
	if t == nil {
		t = &term{text: text, part: part, id: int32(len(s.order))}
		s.terms[part][text], s.order, s.size = t, append(s.order, t), s.size+2*len(text)+300
	}
	return t
}

// full reports whether it is time to flush, which keeps memory from following the rows.
func (s *sums) full() bool { return s.size > 13<<20 }

// add counts a row. A part that the row lacks, or that nothing sums by, is nil.
func (s *sums) add(id int64, parts *[3]*term, amount int64, known bool) {
	for _, t := range parts {
		if t != nil {
			t.rows++
		}
	}
	for i := range s.totals {
		key := s.set.Totals[i].Key
		first, last := parts[key[0]], parts[key[len(key)-1]]
		if first == nil {
			continue
		}
		t := s.totals[i].at([2]int32{first.id, last.id})
		if t.rows == 0 {
			s.size += 100
		}
		if t.rows++; known {
			t.known, t.amount = t.known+1, t.amount+amount
		}
	}
	if len(s.blocks) == 0 || s.blocks[len(s.blocks)-1].number != id>>12 {
		s.blocks = append(s.blocks, block{number: id >> 12})
	}
	b := &s.blocks[len(s.blocks)-1]
	b.rows++
	switch date := parts[dataset.Date]; {
	case date == nil:
		b.undated++
	case date.text > b.last:
		b.first, b.last = cmp.Or(b.first, date.text), date.text
	case date.text < b.first:
		b.first = date.text
	}
}

// flush applies the sums with a sign, 1 or -1. The triggers on the derived
// tables remove whatever reaches zero. The sums are used up.
func (s *sums) flush(t tx, sign int64) error {
	// In a table's own order, each of its pages is written once.
	sorted, places := slices.Clone(s.order), make([]int32, len(s.order))
	slices.SortFunc(sorted, func(a, b *term) int { return cmp.Or(cmp.Compare(a.part, b.part), strings.Compare(a.text, b.text)) })
	for place, term := range sorted {
		places[term.id] = int32(place)
	}
	names := slices.DeleteFunc(sorted, func(t *term) bool { return t.part == dataset.Date || s.set.Texts[t.part].Kind == "" || t.rows == 0 })
	_, err := changeEach(t, "INSERT OR FAIL INTO names %s ON CONFLICT DO UPDATE SET rows = rows + excluded.rows", names, func(row []Value, n *term) []Value {
		return append(row, text(s.set.Texts[n.part].Kind), text(n.text), text(cell.Key(n.text)), integer(sign*n.rows), integer(0), integer(0))
	})
	for i := 0; i < len(s.totals) && err == nil; i++ {
		err = s.flushTotal(t, s.set.Totals[i], s.totals[i], places, sign)
	}
	if err != nil {
		return err
	}
	_, err = changeEach(t, `
		INSERT INTO row_blocks %s
		ON CONFLICT DO UPDATE SET
		  rows = rows + excluded.rows,
		  undated = undated + excluded.undated,
		  first_date = coalesce(min(first_date, excluded.first_date), first_date, excluded.first_date),
		  last_date = coalesce(max(last_date, excluded.last_date), last_date, excluded.last_date)`,
		s.blocks, func(row []Value, b block) []Value {
			return append(row, text(s.set.Name), integer(b.number), integer(sign*b.rows), integer(sign*b.undated), orNull(b.first), orNull(b.last))
		})
	return err
}

func (s *sums) flushTotal(t tx, total dataset.Total, table sumTable, places []int32, sign int64) error {
	columns := total.Sums(s.set)
	for i, column := range columns {
		columns[i] = fmt.Sprintf("%[1]s = %[1]s + excluded.%[1]s", column)
	}
	query := "INSERT OR FAIL INTO " + total.Table + " %s ON CONFLICT DO UPDATE SET " + strings.Join(columns, ", ")
	sums := slices.DeleteFunc(table.slots, func(s sum) bool { return s.rows == 0 })
	slices.SortFunc(sums, func(a, b sum) int {
		return int(cmp.Or(places[a.key[0]]-places[b.key[0]], places[a.key[1]]-places[b.key[1]]))
	})
	_, err := changeEach(t, query, sums, func(row []Value, sum sum) []Value {
		for _, id := range sum.key[:len(total.Key)] {
			row = append(row, text(s.order[id].text))
		}
		if row = append(row, integer(sign*sum.rows)); total.CountsKnown {
			row = append(row, integer(sign*sum.known))
		}
		return append(row, integer(sign*sum.amount))
	})
	return err
}

func orNull(s string) Value {
	if s == "" {
		return Value{}
	}
	return text(s)
}
