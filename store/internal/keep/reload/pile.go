package reload

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"unsafe"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/spool"
)

// This file keeps rows on disk by day, so that memory does not grow with a file.

// scratch is the temporary file of one decision.
type scratch struct {
	spool.Buffer
	// err is the first failure to write or read it. Rows are missing after that.
	err error
	// waiting counts the rows that piles hold in memory.
	waiting int
	piles   []*pile
}

// mostWaiting is how many rows stay in memory, and chunkRows how many are read at a time.
const mostWaiting, chunkRows = 1 << 16, 1 << 11

// pile holds rows by day, each day's in the order of their adding. Undated rows have the day 0.
type pile struct {
	scratch *scratch
	days    map[cell.Day]*pileDay
}

type pileDay struct {
	chunks  []chunk
	waiting []Row
	// markSets has a bit for each value of Row.Marks that occurs.
	markSets uint8
}

type chunk struct{ offset, rows int64 }

func (s *scratch) newPile() *pile {
	s.piles = append(s.piles, &pile{s, map[cell.Day]*pileDay{}})
	return s.piles[len(s.piles)-1]
}

func (p *pile) add(r *Row) {
	day := p.days[r.Day]
	if day == nil {
		day = &pileDay{}
		p.days[r.Day] = day
	}
	day.waiting, day.markSets = append(day.waiting, *r), day.markSets|1<<r.Marks
	if p.scratch.waiting++; p.scratch.waiting >= mostWaiting {
		p.scratch.spill()
	}
}

func (s *scratch) spill() {
	for _, p := range s.piles {
		for _, day := range p.days {
			for rows := range slices.Chunk(day.waiting, chunkRows) {
				day.chunks = append(day.chunks, chunk{s.Size(), int64(len(rows))})
				_, err := s.Write(bytesOf(rows))
				s.err = cmp.Or(s.err, err)
			}
			day.waiting = nil
		}
	}
	s.waiting = 0
}

// bytesOf returns the memory of some rows. A Row holds no pointer, and only this process reads it back.
func bytesOf(rows []Row) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&rows[0])), len(rows)*int(unsafe.Sizeof(Row{})))
}

// on yields a day's rows. Each is valid until the next.
func (p *pile) on(day cell.Day, yield func(*Row) bool) bool {
	if p.days[day] == nil {
		return true
	}
	held := *p.days[day]
	var rows []Row
	for n := 0; n <= len(held.chunks) && p.scratch.err == nil; n++ {
		if n == len(held.chunks) {
			rows = held.waiting
		} else {
			rows = slices.Grow(rows[:0], int(held.chunks[n].rows))[:held.chunks[n].rows]
			_, p.scratch.err = p.scratch.ReadAt(bytesOf(rows), held.chunks[n].offset)
		}
		for i := range rows {
			if !yield(&rows[i]) {
				return false
			}
		}
	}
	return true
}

// list is some of the rows of some piles. It is read afresh each time that it is used.
type list struct {
	piles []*pile
	days  []cell.Day
	keep  func(*Row) bool
}

func listOf(piles ...*pile) list {
	l := list{piles: piles, keep: func(*Row) bool { return true }}
	for _, p := range piles {
		l.days = slices.AppendSeq(l.days, maps.Keys(p.days))
	}
	slices.Sort(l.days)
	l.days = slices.Compact(l.days)
	return l
}

func (l list) where(keep func(*Row) bool) list {
	before := l.keep
	l.keep = func(r *Row) bool { return before(r) && keep(r) }
	return l
}

func (l list) onDays(keep func(cell.Day) bool) list {
	l.days = slices.DeleteFunc(slices.Clone(l.days), func(day cell.Day) bool { return !keep(day) })
	return l
}

func (l list) hasDay(day cell.Day) bool {
	_, found := slices.BinarySearch(l.days, day)
	return found
}

// on returns the list's rows of one day.
func (l list) on(day cell.Day) list {
	i, found := slices.BinarySearch(l.days, day)
	if l.days = l.days[i:]; found {
		l.days = l.days[:1]
	} else {
		l.days = nil
	}
	return l
}

func (l list) within(c cover) list { return l.onDays(c.hasDay).where(c.has) }

// all yields the rows by day. Each is valid until the next.
func (l list) all() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		kept := func(r *Row) bool { return !l.keep(r) || yield(r) }
		for _, day := range l.days {
			for _, p := range l.piles {
				if !p.on(day, kept) {
					return
				}
			}
		}
	}
}

func (l list) count() (n int64) {
	for range l.all() {
		n++
	}
	return n
}

// first returns up to n rows.
func (l list) first(n int) (rows []Row) {
	for r := range l.all() {
		if rows = append(rows, *r); len(rows) == n {
			break
		}
	}
	return rows
}

// markSets returns the values of Row.Marks that the rows may have.
func (l list) markSets() (sets []parts) {
	var seen uint8
	for _, day := range l.days {
		for _, p := range l.piles {
			if held := p.days[day]; held != nil {
				seen |= held.markSets
			}
		}
	}
	for set := range marks + 1 {
		if seen&(1<<set) != 0 {
			sets = append(sets, set)
		}
	}
	return sets
}

// bitset is a set of rows' numbers. It takes room only around those that it holds.
type bitset []*[256]uint64

func (b *bitset) add(n uint32) {
	for int(n>>14) >= len(*b) {
		*b = append(*b, nil)
	}
	if (*b)[n>>14] == nil {
		(*b)[n>>14] = new([256]uint64)
	}
	(*b)[n>>14][uint8(n>>6)] |= 1 << (n & 63)
}

func (b bitset) has(n uint32) bool {
	return int(n>>14) < len(b) && b[n>>14] != nil && b[n>>14][uint8(n>>6)]&(1<<(n&63)) != 0
}
