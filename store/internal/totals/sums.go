// Package totals owns the running totals of the three logs, and row_blocks. It
// adds to them, and chooses between them and the rows when something is to be summed.
package totals

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/dataset"
)

// Sums gathers in memory what some rows add to the totals, or take from them.
type Sums struct {
	log *dataset.Table
	// terms holds, by dataset.Part, each text or date in use.
	terms  [4]map[string]*Term
	order  []*Term
	totals []dataset.Total
	// tables has one for each key. Two totals that differ only by the month share one.
	tables []sumTable
	blocks []block
	size   int
}

// Term is a text or a date that rows hold.
type Term struct {
	Text string
	Part dataset.Part
	// Rows counts the rows that hold it.
	Rows int64
	// Loaded is for the caller to set, if a load brought one of them.
	Loaded bool

	// id is the term's place among all terms, and number a month's among the months, from 1.
	id, number int32
	// month is set for a date.
	month *Term
}

// Parts are the terms of one row, by dataset.Part. One that the row lacks, or that nothing sums by, is nil.
type Parts [3]*Term

// blockBits is how many low bits of an id its block leaves out.
const blockBits = 12

type block struct {
	number, rows, undated int64
	first, last           string
}

// NewSums returns empty sums for some of a log's totals.
func NewSums(log *dataset.Table, totals []dataset.Total) *Sums {
	s := &Sums{log: log, totals: totals}
	for _, total := range totals {
		table := s.tableOf(total)
		table.byMonth = table.byMonth || total.Key[0] == dataset.Month
	}
	for i := range s.terms {
		s.terms[i] = map[string]*Term{}
	}
	return s
}

// tableOf returns the table that gathers a total, and adds it if need be.
func (s *Sums) tableOf(total dataset.Total) *sumTable {
	parts := slices.DeleteFunc(slices.Clone(total.Key), func(p dataset.Part) bool { return p == dataset.Month })
	by := [2]dataset.Part{parts[0], parts[len(parts)-1]}
	i := slices.IndexFunc(s.tables, func(t sumTable) bool { return t.by == by })
	if i < 0 {
		i, s.tables = len(s.tables), append(s.tables, sumTable{by: by})
	}
	return &s.tables[i]
}

// Term returns the one Term for a text.
func (s *Sums) Term(part dataset.Part, text string) *Term {
	t := s.terms[part][text]
	if t == nil {
		t = &Term{Text: text, Part: part, id: int32(len(s.order))}
		s.terms[part][text], s.order = t, append(s.order, t)
		s.size += len(text) + 110
		if part < dataset.Date && s.log.Texts[part].Kind != "" {
			// A name also has a key, and is counted in names.
			s.size += len(text) + 130
		}
		if part == dataset.Date {
			t.month = s.Term(dataset.Month, monthOf(text))
		}
		if part == dataset.Month {
			t.number = int32(len(s.terms[part]))
		}
	}
	return t
}

// TermOf is Term for bytes, which it copies only if they are new.
func (s *Sums) TermOf(part dataset.Part, text []byte) *Term {
	if t := s.terms[part][string(text)]; t != nil {
		return t
	}
	return s.Term(part, string(text))
}

// Terms returns every term, in the order of first use.
func (s *Sums) Terms() []*Term { return s.order }

// Full reports whether it is time to flush, which keeps memory from following the rows.
func (s *Sums) Full() bool {
	size := s.size + 64*len(s.blocks)
	for i := range s.tables {
		size += s.tables[i].size
	}
	return size > 22<<20
}

// Add counts a row. Its amount may be unknown.
func (s *Sums) Add(id int64, parts *Parts, amount int64, known bool) {
	for _, t := range parts {
		if t != nil {
			t.Rows++
		}
	}
	date, one := parts[dataset.Date], sum{rows: 1}
	if known {
		one.known, one.amount = 1, amount
	}
	for i := range s.tables {
		table, month := &s.tables[i], int32(0)
		if date == nil && table.by[0] == dataset.Date {
			continue
		}
		if date != nil && table.byMonth {
			month = date.month.number
		}
		table.add(entry{key: key{parts[table.by[0]].id, parts[table.by[1]].id}, month: month, sum: one})
	}
	s.addToBlock(id>>blockBits, date)
}

func (s *Sums) addToBlock(number int64, date *Term) {
	if len(s.blocks) == 0 || s.blocks[len(s.blocks)-1].number != number {
		s.blocks = append(s.blocks, block{number: number})
	}
	b := &s.blocks[len(s.blocks)-1]
	b.rows++
	switch {
	case date == nil:
		b.undated++
	case date.Text > b.last:
		b.first, b.last = cmp.Or(b.first, date.Text), date.Text
	case date.Text < b.first:
		b.first = date.Text
	}
}
