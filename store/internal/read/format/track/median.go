package track

import "slices"

// mostForMedian is how many values a median keeps: those of nine hours, at one a second.
const mostForMedian = 1 << 15

// median finds the middle one of any number of values, in bounded memory. Of more than mostForMedian, it goes by an
// evenly spaced sample.
type median struct {
	kept []float64
	// Of the values that were seen, one in 2^halvings is kept.
	seen, halvings int
}

func (m *median) add(value float64) {
	isKept := m.seen%(1<<m.halvings) == 0
	m.seen++
	if !isKept {
		return
	}
	if len(m.kept) == mostForMedian {
		for i := range mostForMedian / 2 {
			m.kept[i] = m.kept[2*i]
		}
		m.kept = m.kept[:mostForMedian/2]
		m.halvings++
	}
	m.kept = append(m.kept, value)
}

// value returns the median, or 0 if there are no values. None may be added afterwards.
func (m *median) value() float64 {
	count := len(m.kept)
	if count == 0 {
		return 0
	}
	slices.Sort(m.kept)
	return (m.kept[(count-1)/2] + m.kept[count/2]) / 2
}
