package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
)

// sums gathers in memory what rows add to the derived tables, or take from them.
type sums struct {
	set *dataset.Set
	// terms holds, by dataset.Part, each text or date in use.
	terms  [3]map[string]*term
	order  []*term
	totals []map[[2]int32]*sum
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

type sum struct{ rows, known, amount int64 }

type block struct {
	number, rows, undated int64
	first, last           string
}

func newSums(set *dataset.Set) *sums {
	s := &sums{set: set}
	for i := range s.terms {
		s.terms[i] = map[string]*term{}
	}
	for range set.Totals {
		s.totals = append(s.totals, map[[2]int32]*sum{})
	}
	return s
}

func (s *sums) term(part dataset.Part, text string) *term {
	t := s.terms[part][text]
	if t == nil {
		t = &term{text: text, part: part, id: int32(len(s.order))}
		s.terms[part][text], s.order, s.size = t, append(s.order, t), s.size+len(text)+200
	}
	return t
}

// full reports whether it is time to flush, which keeps memory from following the rows.
func (s *sums) full() bool { return s.size > 12<<20 }

// add counts a row. A part that the row lacks, or that nothing sums by, is nil.
func (s *sums) add(id int64, parts *[3]*term, amount int64, known bool) {
	for _, t := range parts {
		if t != nil {
			t.rows++
		}
	}
	for i, total := range s.set.Totals {
		first, last := parts[total.Key[0]], parts[total.Key[len(total.Key)-1]]
		if first == nil {
			continue
		}
		key := [2]int32{first.id, last.id}
		t := s.totals[i][key]
		if t == nil {
			t = &sum{}
			s.totals[i][key], s.size = t, s.size+64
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
// tables remove whatever reaches zero.
func (s *sums) flush(t tx, sign int64) error {
	var args []any
	for _, term := range s.order {
		if term.part != dataset.Date && s.set.Texts[term.part].Kind != "" && term.rows > 0 {
			args = append(args, s.set.Texts[term.part].Kind, term.text, cell.Key(term.text), sign*term.rows, 0)
		}
	}
	_, err := t.changeRows(`
		INSERT INTO names (kind, name, key, rows, pending) %s
		ON CONFLICT (kind, name) DO UPDATE SET rows = rows + excluded.rows`, 5, args)
	for i := 0; i < len(s.totals) && err == nil; i++ {
		err = s.flushTotal(t, s.set.Totals[i], s.totals[i], sign)
	}
	if err != nil {
		return err
	}
	args = args[:0]
	for _, b := range s.blocks {
		args = append(args, s.set.Table, b.number, sign*b.rows, sign*b.undated, orNull(b.first), orNull(b.last))
	}
	_, err = t.changeRows(`
		INSERT INTO row_blocks %s
		ON CONFLICT DO UPDATE SET
		  rows = rows + excluded.rows,
		  undated = undated + excluded.undated,
		  first_date = coalesce(min(first_date, excluded.first_date), first_date, excluded.first_date),
		  last_date = coalesce(max(last_date, excluded.last_date), last_date, excluded.last_date)`, 6, args)
	return err
}

func (s *sums) flushTotal(t tx, total dataset.Total, sums map[[2]int32]*sum, sign int64) error {
	columns := total.Sums(s.set)
	for i, column := range columns {
		columns[i] = fmt.Sprintf("%[1]s = %[1]s + excluded.%[1]s", column)
	}
	query := "INSERT INTO " + total.Table + " %s ON CONFLICT DO UPDATE SET " + strings.Join(columns, ", ")
	// In the table's own order, each page is written once.
	keys := slices.SortedFunc(maps.Keys(sums), func(a, b [2]int32) int {
		if a[0] != b[0] {
			return strings.Compare(s.order[a[0]].text, s.order[b[0]].text)
		}
		return strings.Compare(s.order[a[1]].text, s.order[b[1]].text)
	})
	var args []any
	for some := range slices.Chunk(keys, 10_000) {
		args = args[:0]
		for _, key := range some {
			for _, id := range key[:len(total.Key)] {
				args = append(args, s.order[id].text)
			}
			if args = append(args, sign*sums[key].rows); total.CountsKnown {
				args = append(args, sign*sums[key].known)
			}
			args = append(args, sign*sums[key].amount)
		}
		if _, err := t.changeRows(query, len(total.Key)+len(columns), args); err != nil {
			return err
		}
	}
	return nil
}

func orNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}
