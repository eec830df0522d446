package match

// A page of a Set has a bit for each of so many numbers.
const pageBits = 1 << 14

// Set is a set of rows' numbers. It takes room only around those that it holds. Its zero value is empty.
type Set []*[pageBits / 64]uint64

// Add puts a number in the set.
func (s *Set) Add(n uint32) {
	page := int(n / pageBits)
	for page >= len(*s) {
		*s = append(*s, nil)
	}
	if (*s)[page] == nil {
		(*s)[page] = new([pageBits / 64]uint64)
	}
	(*s)[page][n%pageBits/64] |= 1 << (n % 64)
}

// Has reports whether a number is in the set.
func (s Set) Has(n uint32) bool {
	page := int(n / pageBits)
	if page >= len(s) || s[page] == nil {
		return false
	}
	return s[page][n%pageBits/64]&(1<<(n%64)) != 0
}

// Clone returns a set that later additions to this one do not change.
func (s Set) Clone() Set {
	clone := make(Set, len(s))
	for i, page := range s {
		if page != nil {
			clone[i] = new(*page)
		}
	}
	return clone
}
