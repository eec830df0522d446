package load

import (
	"slices"

	"github.com/tally/tally/store/internal/keep/reload"
)

// beforeTrimming returns the version that the last one at a path was trimmed from, or else that last one. A file that
// has only lost its first rows changes nothing, since it may be a window that has moved on. Replace must still take
// those rows out, although an hourly job has seen the file meanwhile.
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
