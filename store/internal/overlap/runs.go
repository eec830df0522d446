package overlap

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// run is the fewest records in a row that count as an overlap.
const run = 3

// overlapping returns a load that shares a run with the part of the file that
// v does not account for.
func (h *History) overlapping(f *File, v Verdict) (*Print, error) {
	var suspects []*Print
	for _, p := range slices.Backward(h.prints) {
		if p.Scope == f.Scope && (f.samePath(p) || f.Span.Meets(p.Span)) {
			suspects = append(suspects, p)
		}
	}
	// A file that leaves a series part of the way along has been edited.
	for _, p := range suspects {
		if p.Records > v.Held && matching(f.Head, 0, p.Head, 0, 1) >= run {
			if shared, err := h.shared(f, h.tips[p.Series]); err != nil || shared > v.Held || !v.Continues {
				return p, err
			}
		}
	}
	suspects = slices.DeleteFunc(suspects, func(p *Print) bool { return v.Earlier != nil && p.Series == v.Earlier.Series })
	if len(suspects) == 0 {
		return nil, nil
	}
	if p, err := f.holdsEnd(v.Held, suspects); p != nil || err != nil {
		return p, err
	}
	if v.Earlier != nil && !f.samePath(v.Earlier) {
		// Daily files joined end to end: the rest starts with the whole of a very short one.
		rest, err := read(f.Hashes, v.Held, run)
		for _, p := range suspects {
			if err != nil || f.dated() && !p.Span.Meets(v.Earlier.Span) && int64(matching(rest, 0, p.Head, 0, 1)) == p.Records {
				return p, err
			}
		}
	}
	return h.inside(f, v.Held, suspects)
}

// matching counts equal hashes from a[i] and b[j] on, going up or down by step.
func matching(a Hashes, i int, b Hashes, j, step int) (n int) {
	for ; min(i, j) >= 0 && i < a.Len() && j < b.Len() && a.At(i) == b.At(j); i, j = i+step, j+step {
		n++
	}
	return n
}

// holdsEnd looks in the file, from a position on, for either end of each print.
func (f *File) holdsEnd(from int64, prints []*Print) (found *Print, err error) {
	byEnd := map[[2]uint64][]*Print{}
	for _, p := range prints {
		if n := p.Tail.Len(); n >= run {
			first, last := [2]uint64{p.Head.At(0), p.Head.At(1)}, [2]uint64{p.Tail.At(n - 2), p.Tail.At(n - 1)}
			byEnd[first], byEnd[last] = append(byEnd[first], p), append(byEnd[last], p)
		}
	}
	const step = 8192
	for start := from; start < f.Records && found == nil; start += step {
		// The window has room for a whole end on each side.
		low := max(start-Ends, from)
		window, err := read(f.Hashes, low, start+step+Ends-low)
		if err != nil {
			return nil, err
		}
		for i := int(start - low); i+1 < window.Len() && i < int(start-low)+step && found == nil; i++ {
			for _, p := range byEnd[[2]uint64{window.At(i), window.At(i + 1)}] {
				if f.sharesEnd(p, window, i, low+int64(i)-from, f.Records-low-int64(i)) {
					found = p
				}
			}
		}
	}
	return found, nil
}

// sharesEnd reports whether an end of p is at window[i], which has so many of
// the file's records before it and from it on. The run must reach an end of
// the file too, unless it is all that p shows.
func (f *File) sharesEnd(p *Print, window Hashes, i int, before, left int64) bool {
	ahead := matching(window, i, p.Head, 0, 1)
	behind := matching(window, i+1, p.Tail, p.Tail.Len()-1, -1)
	whole := func(n int, end Hashes) bool { return n == end.Len() && (f.dated() || n >= Ends-1) }
	return ahead >= run && (before == 0 || int64(ahead) == left || whole(ahead, p.Head)) ||
		behind >= run && (left == 2 || int64(behind) == before+2 || whole(behind, p.Tail))
}

// inside returns a dated load whose middle holds the start of what is left of the file.
func (h *History) inside(f *File, from int64, prints []*Print) (found *Print, err error) {
	start, err := read(f.Hashes, from, Ends)
	if err != nil || start.Len() < run || !f.dated() {
		return nil, err
	}
	for _, p := range prints {
		if !h.isTip(p) || p.Records <= int64(start.Len()) || p.Span == (cell.Span{}) {
			continue
		}
		var window Hashes
		var next int64
		err := h.ledger(p.Series, f.Span, func(c Chunk) bool {
			if c.Position != next {
				window = window[:0]
			}
			window = append(window[max(len(window)-len(start), 0):], c.Hashes...)
			next = c.Position + int64(c.Hashes.Len())
			for i, first := 0, start.At(0); i < window.Len() && found == nil; i++ {
				if window.At(i) == first && matching(window, i, start, 0, 1) == start.Len() {
					found = p
				}
			}
			return found == nil
		})
		if found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}
