package match

import (
	"math/bits"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// StartSlack is how many seconds apart two services may put the start of one workout.
const StartSlack = 60

// blockRows is how many stored rows of one day a Pairing holds in memory at a time.
const blockRows = 1 << 18

// Criteria say how two lists are compared.
type Criteria struct {
	// Ignored are the parts that are not: a kiosk that was renamed, or an identifier that a spreadsheet has spoilt.
	Ignored Parts
	// Workouts is set if either identifier will do for a row, and starts may be StartSlack apart.
	Workouts bool
}

// Pairing pairs a file's rows with stored ones, within each day. It pairs each row at most once, however
// often it is asked. So equal rows are counted, and never merged.
type Pairing struct {
	Criteria
	// Given and Stored are the rows that are not yet paired.
	Given, Stored List
	// OnPair, if set, is called with each pair.
	OnPair func(given, stored *Row)
	// Count counts the pairs.
	Count int64

	pairedGiven, pairedStored Set
	index                     index
	// alignments holds which end of each day EqualByPlace found in place.
	alignments map[cell.Day]alignment
}

// Pairing returns a pairing of two lists in which no row is paired yet.
func (c Criteria) Pairing(given, stored List) *Pairing {
	p := &Pairing{Criteria: c, alignments: map[cell.Day]alignment{}}
	p.Given = given.Where(func(r *Row) bool { return !p.pairedGiven.Has(r.Number) })
	p.Stored = stored.Where(func(r *Row) bool { return !p.pairedStored.Has(r.Number) })
	return p
}

// Common counts the rows of two lists that agree in some parts.
func (c Criteria) Common(given, stored List, by Parts) int64 {
	p := c.Pairing(given, stored)
	p.By(by)
	return p.Count
}

// Pair takes two rows for one.
func (p *Pairing) Pair(given, stored *Row) {
	p.pairedGiven.Add(given.Number)
	p.pairedStored.Add(stored.Number)
	p.Count++
	if p.OnPair != nil {
		p.OnPair(given, stored)
	}
}

// By pairs the rows that agree in some parts. An identifier that one of two rows
// lacks agrees with any. But two rows that have no identifier in common must have equal values.
func (p *Pairing) By(wanted Parts) {
	for _, day := range p.Stored.Days() {
		p.OnDay(day, wanted)
	}
}

// OnDay is By for the rows of one day.
func (p *Pairing) OnDay(day cell.Day, wanted Parts) {
	if !p.Given.HasDay(day) {
		return
	}
	for _, has := range bestFirst(p.Given.identifierSets(day), p.Stored.identifierSets(day)) {
		given := p.Given.On(day).Where(func(r *Row) bool { return r.Identifiers == has.given })
		stored := p.Stored.On(day).Where(func(r *Row) bool { return r.Identifiers == has.stored })
		lackedByEither := Identifiers &^ (has.given & has.stored)
		by := wanted &^ lackedByEither &^ p.Ignored
		if wanted.Has(Identifiers) && !by.Has(Identifiers) {
			by = Values &^ p.Ignored
		}
		if p.Workouts && by.Has(Identifiers) {
			p.joinWorkouts(given, stored, by)
		} else {
			p.join(given, stored, by, 0)
		}
	}
}

// identifiersOfBoth is which identifiers a given row has, and which a stored one.
type identifiersOfBoth struct{ given, stored Parts }

// likeness is higher the more identifiers both rows have, and the fewer only one has.
func (has identifiersOfBoth) likeness() int {
	return 2*bits.OnesCount8(uint8(has.given&has.stored)) - bits.OnesCount8(uint8(has.given^has.stored))
}

// bestFirst returns each of the given sets of identifiers with each of the stored ones, the most alike first.
func bestFirst(given, stored []Parts) (pairs []identifiersOfBoth) {
	for _, a := range given {
		for _, b := range stored {
			pairs = append(pairs, identifiersOfBoth{given: a, stored: b})
		}
	}
	slices.SortStableFunc(pairs, func(a, b identifiersOfBoth) int { return b.likeness() - a.likeness() })
	return pairs
}

// joinWorkouts pairs by the activity's id, and then by the start, which may be in a neighbouring minute.
func (p *Pairing) joinWorkouts(given, stored List, by Parts) {
	if by.Has(Reference) {
		p.join(given, stored, by&^Time, 0)
	}
	if by.Has(Time) {
		for _, shift := range []int32{0, -StartSlack, StartSlack} {
			p.join(given, stored, by&^Reference, shift)
		}
	}
}

// join pairs the rows of one day that have the same parts, in order. The given times are first shifted by some seconds.
func (p *Pairing) join(given, stored List, by Parts, shift int32) {
	p.index.rows = p.index.rows[:0]
	for r := range stored.All() {
		p.index.rows = append(p.index.rows, *r)
		if len(p.index.rows) == blockRows {
			p.joinBlock(given, by, shift)
		}
	}
	p.joinBlock(given, by, shift)
}

// joinBlock is join for the stored rows in the index, which it then empties.
func (p *Pairing) joinBlock(given List, by Parts, shift int32) {
	left := len(p.index.rows)
	if left == 0 {
		return
	}
	p.index.build(by)
	for r := range given.All() {
		shifted := *r
		shifted.Second += shift
		key := shifted.key(by)
		stored := p.index.peek(key)
		if stored == nil || (shift != 0 && max(r.Second-stored.Second, stored.Second-r.Second) > StartSlack) {
			continue
		}
		p.index.pop(key)
		p.Pair(r, stored)
		left--
		if left == 0 {
			break
		}
	}
	p.index.rows = p.index.rows[:0]
}

// index finds some rows by their keys. The rows of each key form a queue.
type index struct {
	rows []Row
	// first and next hold places in rows, counted from 1, so that 0 ends a queue.
	first map[uint64]int32
	next  []int32
}

func (x *index) build(by Parts) {
	if x.first == nil {
		x.first = map[uint64]int32{}
	}
	clear(x.first)
	x.next = slices.Grow(x.next[:0], len(x.rows))[:len(x.rows)]
	for i := len(x.rows) - 1; i >= 0; i-- {
		key := x.rows[i].key(by)
		x.next[i] = x.first[key]
		x.first[key] = int32(i + 1)
	}
}

// peek returns the first row that is left of those with a key, or nil.
func (x *index) peek(key uint64) *Row {
	place := x.first[key]
	if place == 0 {
		return nil
	}
	return &x.rows[place-1]
}

// pop removes the row that peek has returned.
func (x *index) pop(key uint64) { x.first[key] = x.next[x.first[key]-1] }
