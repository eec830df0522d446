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

// key holds the ids of the one or two terms that a total is grouped by, besides the month.
type key [2]int32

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
}

type slot struct {
	key    key
	number int32
}

// at returns the sum for a key in a month.
func (t *sumTable) at(month int32, k key) *sum {
	number := t.number(k)
	for int(month) >= len(t.months) {
		t.months = append(t.months, nil)
	}
	if sums := t.months[month]; number >= len(sums) {
		t.months[month] = append(sums, make([]sum, len(t.keys)-len(sums))...)
		t.size += 16 * (cap(t.months[month]) - cap(sums))
	}
	return &t.months[month][number]
}

// whole returns the sums over all months.
func (t *sumTable) whole() []sum {
	all := make([]sum, len(t.keys))
	for _, sums := range t.months {
		for i, s := range sums {
			all[i] = sum{all[i].rows + s.rows, all[i].known + s.known, all[i].amount + s.amount}
		}
	}
	return all
}

func (t *sumTable) number(k key) int {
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
	return int(s.number - 1)
}

func (t *sumTable) numberOfTerm(id int32) int {
	if missing := int(id) + 1 - len(t.byTerm); missing > 0 {
		t.byTerm = append(t.byTerm, make([]int32, missing)...)
	}
	if t.byTerm[id] == 0 {
		t.keys, t.size = append(t.keys, key{id, id}), t.size+14
		t.byTerm[id] = int32(len(t.keys))
	}
	return int(t.byTerm[id] - 1)
}

// find returns the slot that has a key, or the free one where it belongs.
func (t *sumTable) find(k key) *slot {
	high, low := bits.Mul64(uint64(k[0])<<32|uint64(k[1]), 0x9e3779b97f4a7c15)
	for i := int((high ^ low) * 0xd1b54a32d192ed03 >> 40); ; i++ {
		if s := &t.slots[i&(len(t.slots)-1)]; s.number == 0 || s.key == k {
			return s
		}
	}
}
