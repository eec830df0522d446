package subtotals

import "slices"

// This file decides which candidates are subtotals, by arithmetic. Each list starts and ends with an edge.

// proof is what a candidate was found to be the sum of. A later one is stronger.
type proof uint8

const (
	noProof proof = iota
	// weakProof is a single row, or a run of rows that ends at no edge or candidate. Either may be chance.
	weakProof
	// wholeGroup is all the rows up to an edge or a candidate, and at least smallestGroup.
	wholeGroup
)

// smallestGroup is how many rows it takes to prove a sum. A row often has the same amount as its neighbour.
const smallestGroup = 2

// whichAreSubtotals reports, for each candidate, whether it is a subtotal. Names such as Total Eclipse count as
// subtotals only if that explains more of the others, or if there are no others.
func whichAreSubtotals(list []candidate) []bool {
	withoutNames := judge(list, likeEither)
	withNames := judge(list, likeName)
	gained := 0
	for i, c := range list {
		switch {
		case withNames[i] && !withoutNames[i] && c.likeness > likeName:
			gained++
		case withoutNames[i] && !withNames[i]:
			gained--
		}
	}
	if gained > 0 || !slices.Contains(withoutNames, true) {
		return withNames
	}
	return withoutNames
}

// judge is whichAreSubtotals with the candidates below some likeness taken for plain rows.
func judge(list []candidate, least likeness) []bool {
	proofs := findProofs(list, least)
	votes := countVotes(list, proofs)
	isSubtotal := make([]bool, len(list))
	for i, c := range list {
		isSubtotal[i] = isConvincing(c, proofs[i]) && votes[c.label] > 0
	}
	if !slices.Contains(isSubtotal, true) {
		return isSubtotal
	}
	// In a table that has groups, a single row may be one.
	for i, c := range list {
		if proofs[i] == weakProof && c.likeness > likeName && votes[c.label] >= 0 {
			isSubtotal[i] = true
		}
	}
	return isSubtotal
}

// isConvincing reports whether a proof is enough for a candidate, whatever else the table holds.
func isConvincing(c candidate, p proof) bool {
	if c.likeness == likeSubtotal {
		return p >= weakProof
	}
	return p == wholeGroup
}

// countVotes returns, by label, how many more of the candidates add up convincingly than do not add up at all.
func countVotes(list []candidate, proofs []proof) map[string]int {
	votes := map[string]int{}
	for i, c := range list {
		if c.likeness == edge {
			continue
		}
		if proofs[i] == noProof {
			votes[c.label]--
		} else if isConvincing(c, proofs[i]) {
			votes[c.label]++
		}
	}
	return votes
}

// findProofs returns the best proof for each candidate of at least some likeness.
func findProofs(list []candidate, least likeness) []proof {
	proofs := make([]proof, len(list))
	closing := newSweep(downward, least)
	for i, c := range list {
		proofs[i] = closing.visit(c, noProof, true)
	}

	// A table whose groups are headed by subtotals starts with one. In any other, a name is trusted.
	isHeaded := slices.ContainsFunc(list, func(c candidate) bool {
		return c.likeness >= least && c.rowsAbove.count == 0
	})
	heading := newSweep(upward, least)
	for i, c := range slices.Backward(list) {
		mayHead := isHeaded || c.likeness >= nameless
		proofs[i] = heading.visit(c, proofs[i], mayHead)
	}

	for i, c := range list {
		if proofs[i] == noProof && c.isReached && c.likeness >= nameless {
			proofs[i] = weakProof
		}
	}
	return proofs
}
