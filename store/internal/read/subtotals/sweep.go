package subtotals

// direction is the sign that makes a candidate's rowsAbove grow as a sweep goes on.
type direction int64

const (
	downward direction = +1
	upward   direction = -1
)

// sweep visits candidates in order, and finds for each a group among the rows that it has passed. Going downward it
// finds the subtotals that close their rows, and going upward those that head them.
//
// A group reaches back to a boundary, which is an edge or another candidate at any distance. So groups may nest.
type sweep struct {
	// least is the likeness below which a candidate is taken for a plain row.
	least likeness
	// A candidate that does not add up may be a row or a faulty subtotal, so the rows are summed in both manners.
	withoutUnproved, withUnproved boundaries
}

func newSweep(d direction, least likeness) *sweep {
	return &sweep{
		least:           least,
		withoutUnproved: boundaries{direction: d, rowsAtSum: map[int64]int64{}},
		withUnproved:    boundaries{direction: d, rowsAtSum: map[int64]int64{}},
	}
}

// visit takes the next candidate, and returns the better of its earlier proof and the one that it finds.
// Unless mayProve is set, the candidate serves only as a boundary.
func (s *sweep) visit(c candidate, earlier proof, mayProve bool) proof {
	if c.likeness != edge && c.likeness < s.least {
		s.withoutUnproved.extra.add(c.amount)
		s.withUnproved.extra.add(c.amount)
		return earlier
	}
	found := max(s.withoutUnproved.add(c), s.withUnproved.add(c))
	if c.likeness == edge {
		return earlier
	}
	best := earlier
	if mayProve {
		best = max(earlier, found)
	}
	if best == noProof {
		s.withUnproved.extra.add(c.amount)
	}
	return best
}

// boundaries remembers the running sum at each boundary. The rows between two add up to the difference.
type boundaries struct {
	direction direction
	// extra covers the candidates so far that count as rows.
	extra runningSum
	// rowsAtSum gives the running count of rows at the first boundary that had each running sum.
	rowsAtSum map[int64]int64
}

// add makes a candidate a boundary, and returns the proof that an earlier boundary gives it.
func (b *boundaries) add(c candidate) proof {
	rows := int64(b.direction)*c.rowsAbove.count + b.extra.count
	sum := int64(b.direction)*c.rowsAbove.sum + b.extra.sum
	rowsAtStart, addsUp := b.rowsAtSum[sum-c.amount]
	if _, isTaken := b.rowsAtSum[sum]; !isTaken {
		b.rowsAtSum[sum] = rows
	}
	size := rows - rowsAtStart
	switch {
	case !addsUp || size == 0:
		return noProof
	case size < smallestGroup:
		return weakProof
	}
	return wholeGroup
}
