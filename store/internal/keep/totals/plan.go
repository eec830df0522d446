package totals

import "github.com/tally/tally/store/internal/calendar"

// piece is some totals or rows, which are added to an answer or taken from it.
type piece struct {
	from   place
	period calendar.Period
	sign   int64
	// grain is for a piece from storedTotals.
	grain Parts
	// readsThousandths is set if that measure of stored totals is read, after those that the query names.
	readsThousandths bool
}

// place is where a piece is read.
type place int

const (
	// storedTotals are the totals of one grain.
	storedTotals place = iota
	// blocksNotByDay are the rows that the partial grains lack, as they were summed.
	blocksNotByDay
	// allBlocks are the rows as they were summed.
	allBlocks
	// beforeEdits are the edited rows as they were summed.
	beforeEdits
	// afterEdits are the edited and the new rows as they are.
	afterEdits
	// wholeLog is the rows as they are, found with no help from the cache.
	wholeLog
)

// plan returns the pieces that make up the answer to a query, with as few rows among them as it can.
func plan(q Query, s State) []piece {
	if !s.IsTrusted() {
		return []piece{{from: wholeLog, period: q.Period, sign: Plus}}
	}
	return append(planSummed(q), planEdits(q, s)...)
}

// planSummed returns the pieces for the rows as they were at the last write.
func planSummed(q Query) []piece {
	needed := q.By | q.selectedParts()
	if !q.Period.IsSet() {
		return planPeriod(q.Log, needed, q.Period, Plus)
	}
	rounded, isLong := q.Period.Round()
	grain, found := q.Log.grainFor(needed | Month)
	hasMonthlyTotals := found && grain.hasAny(Month)
	if !isLong || !hasMonthlyTotals {
		return planPeriod(q.Log, needed|Date, q.Period, Plus)
	}
	pieces := planPeriod(q.Log, needed|Month, rounded.Months, Plus)
	for _, days := range rounded.More {
		pieces = append(pieces, planPeriod(q.Log, needed|Date, days, Plus)...)
	}
	for _, days := range rounded.Less {
		pieces = append(pieces, planPeriod(q.Log, needed|Date, days, Minus)...)
	}
	return pieces
}

// planPeriod returns the pieces for one period: the totals of a grain, and the rows that this lacks.
func planPeriod(log *Log, needed Parts, period calendar.Period, sign int64) []piece {
	grain, found := log.grainFor(needed)
	if !found {
		return []piece{{from: allBlocks, period: period, sign: sign}}
	}
	pieces := []piece{{from: storedTotals, grain: grain, period: period, sign: sign}}
	if grain.isPartial() {
		pieces = append(pieces, piece{from: blocksNotByDay, period: period, sign: sign})
	}
	return pieces
}

// planEdits returns the pieces for what has changed since the last write.
func planEdits(q Query, s State) []piece {
	if !s.Edited {
		return nil
	}
	return []piece{
		{from: beforeEdits, period: q.Period, sign: Minus},
		{from: afterEdits, period: q.Period, sign: Plus},
	}
}
