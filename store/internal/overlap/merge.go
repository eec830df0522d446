package overlap

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/spool"
)

// Set is a set of a file's records, by position. The nil Set is empty.
type Set []uint64

// Has reports whether the record at a position is in the set.
func (s Set) Has(position int64) bool { return s != nil && s[position/64]>>(position%64)&1 != 0 }

// Merge returns the records that earlier loads hold, each as many times as
// they hold it, and those loads.
func (h *History) Merge(f *File) (held Set, loads []int64, err error) {
	// Both sides are dealt into piles by hash, so that one pile at a time is in memory.
	const perPile = 200_000
	var ours, theirs piles
	defer ours.buffer.Close()
	defer theirs.buffer.Close()
	ours.piles, theirs.piles = make([]pile, f.Records/perPile+1), make([]pile, f.Records/perPile+1)

	err = each(f.Hashes, 0, func(position int64, hashes Hashes) bool {
		for i := range hashes.Len() {
			ours.add(hashes.At(i), position+int64(i))
		}
		return ours.err == nil
	})
	for _, p := range h.prints {
		if err == nil && p.Scope == f.Scope && h.isTip(p) {
			err = h.ledger(p.Series, f.Span, func(c Chunk) bool {
				for i := range c.Hashes.Len() {
					if c.Hashes[8*i]&LeftOut == 0 {
						theirs.add(c.Hashes.At(i), c.Load)
					}
				}
				return theirs.err == nil
			})
		}
	}

	held, needed := make(Set, f.Records/64+1), map[int64]bool{}
	type tally struct{ ours, theirs int64 }
	counts := map[uint64]tally{}
	for pile := 0; pile < len(ours.piles) && err == nil; pile++ {
		clear(counts)
		ours.each(pile, func(hash uint64, _ int64) { counts[hash] = tally{ours: counts[hash].ours + 1} })
		theirs.each(pile, func(hash uint64, load int64) {
			if c := counts[hash]; c.theirs < c.ours {
				counts[hash], needed[load] = tally{c.ours, c.theirs + 1}, true
			}
		})
		ours.each(pile, func(hash uint64, position int64) {
			if c := counts[hash]; c.theirs > 0 {
				counts[hash] = tally{c.ours, c.theirs - 1}
				held[position/64] |= 1 << (position % 64)
			}
		})
	}
	return held, slices.Sorted(maps.Keys(needed)), cmp.Or(err, ours.err, theirs.err)
}

// piles holds pairs of a hash and a number, in the order added. It keeps its first error.
type piles struct {
	buffer spool.Buffer
	piles  []pile
	err    error
}

type pile struct {
	pages []int64 // offsets in the buffer
	last  []byte
}

const pileEntry, pilePage = 16, 16 << 10

func (p *piles) add(hash uint64, n int64) {
	pile := &p.piles[(hash>>1)%uint64(len(p.piles))]
	pile.last = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(pile.last, hash), uint64(n))
	if len(pile.last) == pilePage && p.err == nil {
		pile.pages = append(pile.pages, p.buffer.Size())
		_, p.err = p.buffer.Write(pile.last)
		pile.last = pile.last[:0]
	}
}

func (p *piles) each(index int, use func(hash uint64, n int64)) {
	deal := func(b []byte) {
		for ; len(b) > 0 && p.err == nil; b = b[pileEntry:] {
			use(binary.LittleEndian.Uint64(b), int64(binary.LittleEndian.Uint64(b[8:])))
		}
	}
	page := make([]byte, pilePage)
	for _, offset := range p.piles[index].pages {
		if p.err == nil {
			_, p.err = p.buffer.ReadAt(page, offset)
		}
		deal(page)
	}
	deal(p.piles[index].last)
}
