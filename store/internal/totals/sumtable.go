package totals

import (
	"math/bits"

	"github.com/tally/tally/store/internal/dataset"
)

// sum is what some rows come to.
type sum struct {
	rows, known int32
	amount      int64
}

func (s *sum) add(more sum) {
	s.rows, s.known, s.amount = s.rows+more.rows, s.known+more.known, s.amount+more.amount
}

// key holds the ids of the one or two terms that a total is grouped by, besides the month.
type key [2]int32

func (k key) hash() int {
	high, low := bits.Mul64(uint64(k[0])<<32|uint64(k[1]), 0x9e3779b97f4a7c15)
	return int((high ^ low) * 0xd1b54a32d192ed03 >> 40)
}

// sumTable is one derived table in memory. It numbers its keys, and each month
// has a slice of sums by that number, which takes a quarter of the room of hashing them all.
type sumTable struct {
	by      [2]dataset.Part
	byMonth bool
	// slots is a hash table of the keys' numbers, plus one. A Go map took a quarter of a load's time.
	slots []slot
	// byTerm takes its place if a key is one term.
	byTerm []int32
	keys   []key
	// months holds the sums by the month's number. The first holds the undated rows, or all if it is not by month.
	months [][]sum
	// size is about how many bytes the table takes.
	size int
	// queue holds the rows that are not yet in the sums.
	queue []entry
}

// entry is a row as one table counts it.
type entry struct {
	key           key
	month, number int32
	sum           sum
}

// add counts a row, by the next settle at the latest.
func (t *sumTable) add(e entry) {
	t.queue = append(t.queue, e)
	if len(t.queue) == 256 {
		t.settle()
	}
}

// settle empties the queue. Each step has a short loop of its own, so that the processor
// waits for the memory of many rows at once, which halves the time for a large table.
func (t *sumTable) settle() {
	for i := 0; i < len(t.queue) && t.slots != nil; i++ {
		// This only brings the slot into the cache.
		t.queue[i].number = t.slots[t.queue[i].key.hash()&(len(t.slots)-1)].number
	}
	for i := range t.queue {
		t.queue[i].number = t.number(t.queue[i].key)
	}
	for _, e := range t.queue {
		if int(e.month) >= len(t.months) || int(e.number) >= len(t.months[e.month]) {
			t.grow(e.month)
		}
		t.months[e.month][e.number].add(e.sum)
	}
	t.queue = t.queue[:0]
}

type slot struct {
	key    key
	number int32
}

// grow gives a month a sum for every key.
func (t *sumTable) grow(month int32) {
	for int(month) >= len(t.months) {
		t.months = append(t.months, nil)
	}
	sums := t.months[month]
	t.months[month] = append(sums, make([]sum, len(t.keys)-len(sums))...)
	t.size += 16 * (cap(t.months[month]) - cap(sums))
}

// whole returns the sums over all months.
func (t *sumTable) whole() []sum {
	all := make([]sum, len(t.keys))
	for _, sums := range t.months {
		for i, s := range sums {
			all[i].add(s)
		}
	}
	return all
}

func (t *sumTable) number(k key) int32 {
	if k[0] == k[1] {
		return t.numberOfTerm(k[0])
	}
	if 2*len(t.keys) >= len(t.slots) {
		t.slots = make([]slot, max(2*len(t.slots), 64))
		for i, k := range t.keys {
			*t.find(k) = slot{k, int32(i + 1)}
		}
	}
	s := t.find(k)
	if s.number == 0 {
		t.keys, t.size = append(t.keys, k), t.size+50
		*s = slot{k, int32(len(t.keys))}
	}
	return s.number - 1
}

func (t *sumTable) numberOfTerm(id int32) int32 {
	if missing := int(id) + 1 - len(t.byTerm); missing > 0 {
		t.byTerm = append(t.byTerm, make([]int32, missing)...)
	}
	if t.byTerm[id] == 0 {
		t.keys, t.size = append(t.keys, key{id, id}), t.size+14
		t.byTerm[id] = int32(len(t.keys))
	}
	return t.byTerm[id] - 1
}

// find returns the slot that has a key, or the free one where it belongs.
func (t *sumTable) find(k key) *slot {
	for i := k.hash(); ; i++ {
		if s := &t.slots[i&(len(t.slots)-1)]; s.number == 0 || s.key == k {
			return s
		}
	}
}
