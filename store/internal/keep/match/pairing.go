package match

import (
	"math/bits"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// blockRows is how many stored rows of one day a Pairing holds in memory at a time.
const blockRows = 1 << 18

// Criteria say how two lists are compared.
type Criteria struct {
	// Ignored are the parts that are left out of every comparison: a kiosk that was renamed, or an identifier that a
	// spreadsheet has spoilt.
	Ignored Parts
	// BySecond is set if the given rows have seconds. Times then go by the second, if the stored row has them too.
	// Otherwise they go by the minute.
	BySecond bool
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

// Pair makes a pair of two rows.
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
func (p *Pairing) By(wanted Parts) { p.Among(p.Stored, wanted) }

// Among is By for a part of the list Stored.
func (p *Pairing) Among(stored List, wanted Parts) {
	for _, day := range stored.Days() {
		if !p.Given.HasDay(day) {
			continue
		}
		for _, has := range bestFirst(p.Given.identifierSets(day), stored.identifierSets(day)) {
			lackedByEither := Identifiers &^ (has.given & has.stored)
			by := wanted &^ lackedByEither &^ p.Ignored
			if wanted.Has(Identifiers) && !by.Has(Identifiers) {
				by = Values &^ p.Ignored
			}
			p.joinByTime(
				p.Given.On(day).Where(func(r *Row) bool { return r.Identifiers == has.given }),
				stored.On(day).Where(func(r *Row) bool { return r.Identifiers == has.stored }), by)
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

// joinByTime is join, by the second for the rows that have seconds.
func (p *Pairing) joinByTime(given, stored List, by Parts) {
	if p.BySecond && by.Has(Time) {
		p.join(given, stored.Where(func(r *Row) bool { return r.Is(HasSeconds) }), by|second)
		stored = stored.Where(func(r *Row) bool { return !r.Is(HasSeconds) })
	}
	p.join(given, stored, by)
}

// join pairs the rows of one day that have the same parts, in order.
func (p *Pairing) join(given, stored List, by Parts) {
	for r := range stored.All() {
		p.index.rows = append(p.index.rows, *r)
		if len(p.index.rows) == blockRows {
			p.joinBlock(given, by)
		}
	}
	p.joinBlock(given, by)
}

// joinBlock is join for the stored rows in the index, which it then empties.
func (p *Pairing) joinBlock(given List, by Parts) {
	left := len(p.index.rows)
	if left == 0 {
		return
	}
	p.index.build(by)
	for r := range given.All() {
		stored := p.index.take(r.key(by))
		if stored == nil {
			continue
		}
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

// take removes and returns the first row that is left of those with a key, or returns nil.
func (x *index) take(key uint64) *Row {
	place := x.first[key]
	if place == 0 {
		return nil
	}
	x.first[key] = x.next[place-1]
	return &x.rows[place-1]
}
