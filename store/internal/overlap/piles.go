package overlap

import (
	"encoding/binary"

	"github.com/tally/tally/store/internal/spool"
)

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

// These are sizes in bytes.
const pileEntry, pilePage = 16, 16 << 10

func newPiles(count int64) *piles { return &piles{piles: make([]pile, count)} }

func (p *piles) close() { p.buffer.Close() }

func (p *piles) add(hash uint64, n int64) {
	// The lowest bit of a hash is always clear.
	pile := &p.piles[(hash>>1)%uint64(len(p.piles))]
	pile.last = binary.LittleEndian.AppendUint64(pile.last, hash)
	pile.last = binary.LittleEndian.AppendUint64(pile.last, uint64(n))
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
