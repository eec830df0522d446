package totals

import "math/bits"

// sum is one row of a derived table. Its key holds the ids of two terms.
type sum struct {
	key                 [2]int32
	rows, known, amount int64
}

// sumTable is a hash table with its sums in its slots. A Go map of pointers
// misses the cache twice for each row, and took a quarter of a load's time.
type sumTable struct {
	slots []sum // a power of two of them; one with no rows is free
	used  int
}

// at returns the sum for a key. The caller must add a row to it.
func (t *sumTable) at(key [2]int32) *sum {
	if 2*t.used >= len(t.slots) {
		old := t.slots
		t.slots, t.used = make([]sum, max(2*len(old), 64)), 0
		for _, s := range old {
			if s.rows != 0 {
				*t.at(s.key) = s
			}
		}
	}
	high, low := bits.Mul64(uint64(key[0])<<32|uint64(key[1]), 0x9e3779b97f4a7c15)
	for i := int((high ^ low) * 0xd1b54a32d192ed03 >> 40); ; i++ {
		switch s := &t.slots[i&(len(t.slots)-1)]; {
		case s.rows == 0:
			s.key, t.used = key, t.used+1
			return s
		case s.key == key:
			return s
		}
	}
}
