package cell

// Memo remembers what was made of recent cells, so that a cell that repeats is parsed once. When it is full it forgets
// them all. Its zero value is ready.
type Memo[T any] struct {
	known map[string]T
	// size estimates the memory in use, in bytes.
	size int
}

const (
	// memoBytes is the most memory that a Memo takes. It has room for the addresses of a site with 100,000 pages.
	memoBytes = 20 << 20
	// entryOverhead estimates the bytes that an entry takes besides its texts.
	entryOverhead = 150
)

// Get returns what was put for a cell, unless that has been forgotten.
func (m *Memo[T]) Get(b []byte) (T, bool) {
	value, ok := m.known[string(b)]
	return value, ok
}

// Put remembers a value for a cell.
func (m *Memo[T]) Put(b []byte, value T) {
	// The value often holds a second copy of the text.
	m.size += 2*len(b) + entryOverhead
	if m.known == nil || m.size > memoBytes {
		m.known = map[string]T{}
		m.size = 0
	}
	m.known[string(b)] = value
}

// Of returns the result of a function for a cell. It calls the function only if it does not remember the result.
func (m *Memo[T]) Of(b []byte, compute func(string) T) T {
	value, ok := m.Get(b)
	if !ok {
		value = compute(string(b))
		m.Put(b, value)
	}
	return value
}
