package till

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// This file finds statuses under a header that tally does not know, such as Flag.

var (
	paidWords     = language.About("paid")
	otherStatuses = language.About("other statuses")
)

// mostStatuses is how many different values a column of statuses has. One with more holds names or remarks.
const mostStatuses = 12

// unnamedColumn counts the values of a column that may hold statuses, although its header does not say so.
type unnamedColumn struct {
	index int
	// counts has how many records have each value. It is nil once the column has proved to hold no statuses.
	counts    map[string]*int
	firstVoid notation.Example
}

// findUnnamedColumns returns the unread columns that are worth counting: those that start with some status, or with
// only blanks. A column that --where tests is left to the user.
func findUnnamedColumns(table *columns.Table) (found []unnamedColumn) {
	mayHoldStatuses := func(column int) bool {
		values := table.Values(column)
		if table.Where.Tests(column) || table.Distinct(column) > mostStatuses {
			return false
		}
		return values == nil || slices.ContainsFunc(values, func(value []byte) bool { return isStatus(string(value)) })
	}
	for _, index := range table.Unread(mayHoldStatuses) {
		found = append(found, unnamedColumn{index: index, counts: map[string]*int{}})
	}
	return found
}

func isStatus(text string) bool {
	return paidWords.Has(text) || otherStatuses.Has(text) || meaningOfStatus(text) != meansNothing
}

func (c *unnamedColumn) see(r *record.Record) {
	text := cell.Trim(r.Cell(c.index))
	if c.counts == nil || len(text) == 0 {
		return
	}
	if count := c.counts[string(text)]; count != nil {
		*count++
		return
	}
	if len(c.counts) == mostStatuses || len(text) > longestStatus {
		c.counts = nil
		return
	}
	c.counts[string(text)] = new(1)
	if meaningOfStatus(string(text)) == meansVoid {
		c.firstVoid.KeepFirst(r.Line, text)
	}
}

// countWhere counts the records whose value passes a test.
func (c *unnamedColumn) countWhere(test func(string) bool) (records int) {
	for text, count := range c.counts {
		if test(text) {
			records += *count
		}
	}
	return records
}

// isProved reports whether the column says which sales were paid for, and which were undone. Over two thirds of its
// values must be statuses. Completed beside Cancelled proves nothing, since that may be said of a delivery.
func (c *unnamedColumn) isProved() bool {
	undone := c.countWhere(func(text string) bool { return meaningOfStatus(text) != meansNothing })
	others := c.countWhere(func(text string) bool { return !isStatus(text) })
	return undone > 0 && c.countWhere(paidWords.Has) > 0 && c.countWhere(isStatus) > 2*others
}

// notes warns of a column that seems to mark voids, and has not been read.
func (c *unnamedColumn) notes(table *columns.Table) []problem.Problem {
	var flags []problem.Flag
	header := table.FlagName(c.index)
	for _, text := range slices.Sorted(maps.Keys(c.counts)) {
		if meaningOfStatus(text) == meansVoid {
			flags = append(flags, problem.Flag{Name: "void", Value: header + "=" + text})
		}
	}
	if flags == nil {
		return nil
	}
	return []problem.Problem{{
		Line:  c.firstVoid.Line,
		Cause: fmt.Sprintf("every row counts as a sale, although %s seems to mark some as void", table.Label(c.index)),
		Remedies: []problem.Remedy{
			problem.ChoiceOfFlags("if so", flags),
			problem.WithFlag("if not, name a value that it never has, as in", "void", header+"=never"),
		},
	}}
}
