package subtotals

import "slices"

// runningSum adds up rows, with their amounts in thousandths.
type runningSum struct{ count, sum int64 }

func (s *runningSum) add(amount int64) {
	s.count++
	s.sum += amount
}

// candidate is a record that may be a subtotal, or an edge.
type candidate struct {
	line     int
	amount   int64
	likeness likeness
	// label is the cell of its label. Candidates with one label are subtotals only if most of them add up.
	label string
	// isOfOwner is set if that cell stands in the place of a kiosk or runner.
	isOfOwner bool
	// rowsAbove covers all the rows above it that are no candidates.
	rowsAbove runningSum
	// isReached is set if the rows right below it come to its amount at some point.
	isReached bool
}

// candidateList gathers a file's candidates, and the sums of the rows between them.
type candidateList struct {
	candidates []candidate
	rows       runningSum
}

func (l *candidateList) addRow(amount int64) {
	l.rows.add(amount)
	if len(l.candidates) == 0 {
		return
	}
	last := &l.candidates[len(l.candidates)-1]
	if l.rows.sum-last.rowsAbove.sum == last.amount {
		last.isReached = true
	}
}

// add lists a candidate or, if it can be no subtotal, adds it to the rows.
func (l *candidateList) add(c candidate) {
	if c.likeness == likeRow {
		l.addRow(c.amount)
		return
	}
	c.rowsAbove = l.rows
	c.isReached = c.amount == 0
	if len(l.candidates) < mostCandidates {
		l.candidates = append(l.candidates, c)
	}
}

// sumNear returns the sum of the rows since the last candidate, or else of all rows, if that is within some slack of an
// amount. Otherwise it returns the amount.
func (l *candidateList) sumNear(amount, slack int64) int64 {
	group := l.rows.sum
	if len(l.candidates) > 0 {
		group -= l.candidates[len(l.candidates)-1].rowsAbove.sum
	}
	for _, sum := range []int64{group, l.rows.sum} {
		if max(sum-amount, amount-sum) <= slack {
			return sum
		}
	}
	return amount
}

// addSubtotalsTo adds the line of each candidate that proves to be a subtotal to a set.
func (l *candidateList) addSubtotalsTo(lines map[int]bool) {
	if len(l.candidates) == 0 {
		return
	}
	top := candidate{likeness: edge}
	bottom := candidate{likeness: edge, rowsAbove: l.rows}
	list := slices.Concat([]candidate{top}, l.candidates, []candidate{bottom})
	for i, isSubtotal := range whichAreSubtotals(list) {
		if isSubtotal {
			lines[list[i].line] = true
		}
	}
}
