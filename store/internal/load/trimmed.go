package load

import (
	"slices"

	"github.com/tally/tally/store/internal/keep/reload"
)

// beforeTrimming returns the version for --replace to stand in place of, given the last one at a path. That is the last
// one itself, unless it changed nothing and lies within the span of an earlier one that did. A file that has only lost
// its first rows changes nothing, since it may be a window that has moved on. --replace must still take those rows out,
// even if an hourly update has seen the shorter file meanwhile.
func beforeTrimming(last *reload.Version, atPath []*reload.Version) *reload.Version {
	if last == nil || last.IsUpgraded() {
		return last
	}
	for _, v := range slices.Backward(atPath) {
		if !last.Overwrites(v) {
			continue
		}
		holdsLast := v.Export == last.Export && v.First <= last.First && v.Last >= last.Last
		if !holdsLast {
			break
		}
		if v.Load != 0 {
			return v
		}
	}
	return last
}
