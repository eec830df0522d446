package reload

import (
	"math/bits"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// This file pairs a file's rows with stored ones, within each day. Equal rows are counted, never merged.

// lens says how two lists are compared.
type lens struct {
	// ignored are the parts that are not: a kiosk that was renamed, or a mark that a spreadsheet has spoilt.
	ignored parts
	// workouts is set if either mark identifies a row, and starts may be a minute apart.
	workouts bool
}

// pairing pairs each row at most once, however often it is asked.
type pairing struct {
	lens
	// ours are the file's rows that are not yet paired, and theirs the stored ones.
	ours, theirs             list
	pairedOurs, pairedTheirs bitset
	// use, if set, is given each pair.
	use   func(our, their *Row)
	count int64

	block []Row
	next  []int32
	first map[uint64]int32
}

func (l lens) pairing(ours, theirs list) *pairing {
	p := &pairing{lens: l, first: map[uint64]int32{}}
	p.ours = ours.where(func(r *Row) bool { return !p.pairedOurs.has(r.number) })
	p.theirs = theirs.where(func(r *Row) bool { return !p.pairedTheirs.has(r.number) })
	return p
}

// common counts the rows that agree in some parts.
func (l lens) common(ours, theirs list, by parts) int64 {
	p := l.pairing(ours, theirs)
	p.by(ours.hasDay, by)
	return p.count
}

func (p *pairing) pair(our, their *Row) {
	p.pairedOurs.add(our.number)
	p.pairedTheirs.add(their.number)
	p.count++
	if p.use != nil {
		p.use(our, their)
	}
}

// by pairs, on some days, the rows that agree in some parts. A missing mark
// agrees with any; but two rows that have no mark in common must have equal values.
func (p *pairing) by(days func(cell.Day) bool, wanted parts) {
	for _, day := range p.theirs.days {
		if !p.ours.hasDay(day) || !days(day) {
			continue
		}
		ours, theirs := p.ours.on(day), p.theirs.on(day)
		for _, sets := range bestFirst(ours.markSets(), theirs.markSets()) {
			some := ours.where(func(r *Row) bool { return r.Marks == sets[0] })
			others := theirs.where(func(r *Row) bool { return r.Marks == sets[1] })
			by := wanted &^ (marks &^ (sets[0] & sets[1])) &^ p.ignored
			if wanted&marks != 0 && by&marks == 0 {
				by = values &^ p.ignored
			}
			p.joinByMarks(some, others, by)
		}
	}
}

// bestFirst returns each of our sets of marks with each of theirs, those that share most first.
func bestFirst(ours, theirs []parts) (pairs [][2]parts) {
	for _, our := range ours {
		for _, their := range theirs {
			pairs = append(pairs, [2]parts{our, their})
		}
	}
	shared := func(sets [2]parts) int {
		return 2*bits.OnesCount8(uint8(sets[0]&sets[1])) - bits.OnesCount8(uint8(sets[0]^sets[1]))
	}
	slices.SortStableFunc(pairs, func(a, b [2]parts) int { return shared(b) - shared(a) })
	return pairs
}

func (p *pairing) joinByMarks(ours, theirs list, by parts) {
	if !p.workouts || by&marks == 0 {
		p.join(ours, theirs, by, 0)
		return
	}
	if by&ref != 0 {
		p.join(ours, theirs, by&^clock, 0)
	}
	for _, shift := range []int32{0, -startSlack, startSlack} {
		if by&clock != 0 {
			p.join(ours, theirs, by&^ref, shift)
		}
	}
}

// startSlack is how many seconds apart two services may put the start of one workout.
const startSlack = 60

// blockRows is how many stored rows of one day are in memory at a time.
const blockRows = 1 << 18

// join pairs the rows of one day that have the same key, in order. Our times are first shifted by some seconds.
func (p *pairing) join(ours, theirs list, by parts, shift int32) {
	p.block = p.block[:0]
	for their := range theirs.all() {
		if p.block = append(p.block, *their); len(p.block) == blockRows {
			p.joinBlock(ours, by, shift)
		}
	}
	p.joinBlock(ours, by, shift)
}

func (p *pairing) joinBlock(ours list, by parts, shift int32) {
	block := p.block
	if p.block = p.block[:0]; len(block) == 0 {
		return
	}
	// The rows of each key form a chain, by their places from 1.
	clear(p.first)
	p.next = slices.Grow(p.next[:0], len(block))[:len(block)]
	for i := len(block) - 1; i >= 0; i-- {
		key := block[i].key(by)
		p.next[i], p.first[key] = p.first[key], int32(i+1)
	}
	left := len(block)
	for our := range ours.all() {
		shifted := *our
		shifted.Second += shift
		key := shifted.key(by)
		i := p.first[key] - 1
		if i < 0 || shift != 0 && max(our.Second-block[i].Second, block[i].Second-our.Second) > startSlack {
			continue
		}
		p.first[key] = p.next[i]
		p.pair(our, &block[i])
		if left--; left == 0 {
			return
		}
	}
}
