package overlap

import (
	"encoding/binary"
	"io"
)

// Ends is how many hashes a Print keeps from each end of its file.
const Ends = 16

// LeftOut is the bit of a stored hash that marks a record another load holds.
const LeftOut = 1

// Hashes is a run of record hashes, each 8 little-endian bytes.
type Hashes []byte

// Len returns the number of hashes.
func (h Hashes) Len() int { return len(h) / 8 }

// At returns a hash without its LeftOut bit.
func (h Hashes) At(i int) uint64 { return binary.LittleEndian.Uint64(h[8*i:]) &^ LeftOut }

// IsLeftOut reports whether a hash has its LeftOut bit.
func (h Hashes) IsLeftOut(i int) bool { return h[8*i]&LeftOut != 0 }

// matching counts the hashes that two runs begin with alike.
func matching(a, b Hashes) (n int) {
	for n < min(a.Len(), b.Len()) && a.At(n) == b.At(n) {
		n++
	}
	return n
}

// read returns up to n hashes from a position on.
func read(r *io.SectionReader, position, n int64) (Hashes, error) {
	h := make(Hashes, max(min(8*n, r.Size()-8*position), 0))
	if len(h) == 0 {
		return h, nil
	}
	_, err := r.ReadAt(h, 8*position)
	return h, err
}

// each passes every hash to use, with its position, until it returns false.
func each(r *io.SectionReader, use func(position int64, hash uint64) bool) error {
	const step = 8192
	for start := int64(0); 8*start < r.Size(); start += step {
		h, err := read(r, start, step)
		if err != nil {
			return err
		}
		for i := range h.Len() {
			if !use(start+int64(i), h.At(i)) {
				return nil
			}
		}
	}
	return nil
}
