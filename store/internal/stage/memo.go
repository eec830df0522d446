package stage

// memo remembers what a function made of the cells that it met lately.
type memo[T any] struct {
	of    func(string) T
	known map[string]T
	size  int
}

func (m *memo[T]) get(b []byte) T {
	value, ok := m.known[string(b)]
	if ok {
		return value
	}
	const overhead, mostBytes = 100, 4 << 20
	m.size += len(b) + overhead
	if m.known == nil || m.size > mostBytes {
		m.known, m.size = map[string]T{}, 0
	}
	text := string(b)
	value = m.of(text)
	m.known[text] = value
	return value
}
