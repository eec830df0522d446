package till

import "slices"

// This file decides which rows are totals, by arithmetic alone. A total may head
// rows that are yet to be read, so nothing is decided until the table has ended.

// running adds up rows, with their amounts in thousandths.
type running struct{ rows, sum int64 }

func (r *running) add(amount int64) {
	r.rows++
	r.sum += amount
}

// likeness is how much a row looks like a total, whatever its number.
type likeness uint8

const (
	// edge is no row, but a place where a group may start or end: a header, or the table's end.
	edge likeness = iota
	// likeSale is no total, whatever it adds up to.
	likeSale
	// likeName is a row such as Total Eclipse, which is a total only if nothing else explains the table.
	likeName
	// likeEither has all that a sale needs, and a label such as Liquor Total.
	likeEither
	// nameless has no flavor and no label.
	nameless
	// likeTotal has a label and no name, or a label that repeats the name of its group.
	likeTotal
)

// candidate is a row that may be a total.
type candidate struct {
	line   int
	amount int64
	// before covers the rows above it that are no candidates.
	before running
	// name is its label. Rows of one name are totals only if most of them add up.
	name     string
	likeness likeness
	// reached is set if the rows right below it come to its amount at some point.
	reached bool
}

// proof is what a candidate was found to be the sum of.
type proof uint8

const (
	// noRows, fewRows and wholeGroup are 0, 1 and 2, so that a count of rows converts to a proof.
	noRows proof = iota
	// fewRows is a single row, or a run that ends at no boundary. Either may be chance.
	fewRows
	wholeGroup
)

// findTotals reports, for each candidate, whether it is a total. The list starts and ends with an edge.
func findTotals(list []candidate) []bool {
	// Rows such as Total Eclipse count as totals only if that explains more of the others, or there are no others.
	without := judge(list, likeEither)
	with := judge(list, likeName)
	gained := 0
	for i, c := range list {
		if c.likeness > likeName && with[i] && !without[i] {
			gained++
		} else if without[i] && !with[i] {
			gained--
		}
	}
	if gained > 0 || !slices.Contains(without, true) {
		return with
	}
	return without
}

// judge is findTotals with the candidates below some likeness taken for plain rows.
func judge(list []candidate, least likeness) []bool {
	proofs := make([]proof, len(list))
	sweep(list, proofs, least, +1)
	sweep(list, proofs, least, -1)
	// votes has, by name, how many more of the candidates add up than do not.
	votes := map[string]int{}
	for i, c := range list {
		if proofs[i] == noRows && c.reached && c.likeness >= nameless {
			proofs[i] = fewRows
		}
		switch {
		case c.likeness == edge:
		case proofs[i] == noRows:
			votes[c.name]--
		case proofs[i] == wholeGroup, c.likeness == likeTotal:
			votes[c.name]++
		}
	}
	totals := make([]bool, len(list))
	for i, c := range list {
		totals[i] = votes[c.name] > 0 && (proofs[i] == wholeGroup || proofs[i] == fewRows && c.likeness == likeTotal)
	}
	if !slices.Contains(totals, true) {
		return totals
	}
	// In a table that has groups, a single row may be one.
	for i, c := range list {
		totals[i] = totals[i] || proofs[i] == fewRows && c.likeness > likeName && votes[c.name] >= 0
	}
	return totals
}

// sweep goes down the list (+1) for the totals that close their rows, or up it (-1) for
// those that head them. A group reaches to an edge or another candidate, at any distance.
func sweep(list []candidate, proofs []proof, least likeness, step int) {
	// A table whose groups are headed by totals starts with one.
	isHeaded := slices.ContainsFunc(list, func(c candidate) bool { return c.likeness >= least && c.before.rows == 0 })
	// A candidate that does not add up may be a sale or a faulty total, so there is a count with it and one without.
	var extras [2]running
	// boundaries gives the number of rows at the first boundary that had each sum.
	boundaries := [2]map[int64]int64{{}, {}}
	for n := range list {
		i := n
		if step < 0 {
			i = len(list) - 1 - n
		}
		c := &list[i]
		if c.likeness != edge && c.likeness < least {
			extras[0].add(c.amount)
			extras[1].add(c.amount)
			continue
		}
		for way, extra := range extras {
			rows := int64(step)*c.before.rows + extra.rows
			sum := int64(step)*c.before.sum + extra.sum
			start, ok := boundaries[way][sum-c.amount]
			if ok && c.likeness != edge && (step > 0 || isHeaded || c.likeness >= nameless) {
				proofs[i] = max(proofs[i], proof(min(rows-start, int64(wholeGroup))))
			}
			if _, ok := boundaries[way][sum]; !ok {
				boundaries[way][sum] = rows
			}
		}
		if c.likeness != edge && proofs[i] == noRows {
			extras[1].add(c.amount)
		}
	}
}

const (
	// mostCandidates bounds the memory that a table's totals take.
	mostCandidates = 100_000
	// A file with more than mostTotals may have others past its last candidate, and is refused.
	mostTotals = mostCandidates / 2
)

// addition gathers a table's candidates, and the sums between them.
type addition struct {
	candidates []candidate
	rows       running
}

func (a *addition) row(amount int64) {
	a.rows.add(amount)
	if n := len(a.candidates); n > 0 {
		last := &a.candidates[n-1]
		last.reached = last.reached || a.rows.sum-last.before.sum == last.amount
	}
}

// take lists a candidate or, if it can be no total, adds it to the rows.
func (a *addition) take(c candidate) {
	if c.likeness == likeSale {
		a.row(c.amount)
		return
	}
	c.before = a.rows
	c.reached = c.amount == 0
	if len(a.candidates) < mostCandidates {
		a.candidates = append(a.candidates, c)
	}
}

// addTotals adds the line of each total to a set.
func (a *addition) addTotals(lines map[int]bool) {
	if len(a.candidates) == 0 {
		return
	}
	list := slices.Concat([]candidate{{}}, a.candidates, []candidate{{before: a.rows}})
	for i, isTotal := range findTotals(list) {
		if isTotal {
			lines[list[i].line] = true
		}
	}
}
