package accesslog

import (
	"bytes"

	"github.com/tally/tally/store/internal/read/format/lazyregexp"
)

var wellFormedRequest = lazyregexp.New(`^[A-Z]+ \S+ HTTP/[\d.]+`)

// matcher splits lines by a Format.
type matcher struct {
	format *Format
	// values has the value of each variable in the latest line that matched.
	values [][]byte
	// isStrict is set while a request must be well formed, and a variable that seldom holds spaces must be one word.
	isStrict bool
	// longestFailed has, for each variable, the length of the longest rest of the line from which it could not be
	// matched, or -1. No shorter rest can be matched either. Knowing that keeps the time for a line linear.
	longestFailed []int
}

func newMatcher(format *Format) *matcher {
	return &matcher{
		format:        format,
		values:        make([][]byte, len(format.variables)),
		longestFailed: make([]int, len(format.variables)),
	}
}

// match sets values, and reports whether the line has the format.
func (m *matcher) match(line []byte) bool {
	rest, hasPrefix := bytes.CutPrefix(bytes.TrimLeft(line, " "), m.format.prefix)
	if !hasPrefix {
		return false
	}
	// The strict try comes first, since it can tell where a value with spaces ends in a format that does not quote it.
	m.isStrict = true
	if m.try(rest) {
		return true
	}
	m.isStrict = false
	return m.try(rest)
}

func (m *matcher) try(rest []byte) bool {
	for i := range m.longestFailed {
		m.longestFailed[i] = -1
	}
	return m.matchFrom(0, rest)
}

// matchFrom gives values to the variables from i on, and reports whether they use up the rest of the line.
func (m *matcher) matchFrom(i int, rest []byte) bool {
	if i == len(m.values) {
		return len(bytes.TrimLeft(rest, " \t")) == 0
	}
	v := &m.format.variables[i]
	isOneWord := m.isStrict && !v.mayHoldSpaces
	isLast := i == len(m.values)-1

	var value []byte
	switch {
	case v.shape != nil:
		rest = bytes.TrimLeft(rest, " ")
		value = v.shape().Find(rest)
	case m.isStrict && v.name == "request":
		value = wellFormedRequest().Find(rest)
	case isOneWord && len(v.after) > 0:
		end := bytes.IndexAny(rest, " "+string(v.after[:1]))
		value = rest[:max(end, 0)]
	case isOneWord && isLast:
		value, _, _ = bytes.Cut(rest, []byte(" "))
	default:
		return m.matchAnyText(i, rest)
	}
	if value == nil {
		return false
	}
	m.values[i] = value
	rest, isFollowed := bytes.CutPrefix(rest[len(value):], v.after)
	return isFollowed && m.matchFrom(i+1, rest)
}

// matchAnyText gives variable i the shortest value with which the rest of the line matches.
func (m *matcher) matchAnyText(i int, rest []byte) bool {
	if len(rest) <= m.longestFailed[i] {
		return false
	}
	after := m.format.variables[i].after
	for end := 0; end <= len(rest); end++ {
		distance := bytes.Index(rest[end:], after)
		if distance < 0 {
			break
		}
		end += distance
		if m.matchFrom(i+1, rest[end+len(after):]) {
			m.values[i] = rest[:end]
			return true
		}
	}
	m.longestFailed[i] = len(rest)
	return false
}
