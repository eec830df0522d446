package cell

// Memo remembers what was made of the cells that were met lately. Its zero value is ready.
type Memo[T any] struct {
	known map[string]T
	size  int
}

// Get returns what was put for a cell, unless that has been forgotten.
func (m *Memo[T]) Get(b []byte) (T, bool) {
	value, ok := m.known[string(b)]
	return value, ok
}

// Put remembers a value. There is room for the addresses of a site with 100,000 pages.
func (m *Memo[T]) Put(b []byte, value T) {
	const overhead, most = 150, 20 << 20
	m.size += 2*len(b) + overhead
	if m.known == nil || m.size > most {
		m.known, m.size = map[string]T{}, 0
	}
	m.known[string(b)] = value
}

// Of returns the result of a function for a cell, which it calls only if it must.
func (m *Memo[T]) Of(b []byte, f func(string) T) T {
	value, ok := m.Get(b)
	if !ok {
		value = f(string(b))
		m.Put(b, value)
	}
	return value
}
