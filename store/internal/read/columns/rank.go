package columns

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/record"
)

// This file is the one ranking by which every field gets its column: a header nominates, and the values confirm.

// Rule is one way for a column to earn a field. A field has a list of them, the best first.
type Rule struct {
	// When, if set, says whether the rule is for a table at all.
	When   func(t *Table) bool
	Header HeaderTest
	// Values must all hold for a column that Header nominates.
	Values []Check
	// Merit, if set, orders the columns whose headers are equally good. A higher one is better.
	Merit func(t *Table, column int) float64
	// IfTied says what becomes of columns that are still equally good.
	IfTied Tie
}

// Check is a test of a column's values that can say what it found.
type Check struct {
	// Says continues a reason, as "its values are dates" does. It is empty if that is not worth saying.
	Says  string
	Holds func(t *Table, column int) bool
}

// Tie says what a Rule does with equally good columns.
type Tie uint8

const (
	// TakeNone takes one only if they have the same values, since a wrong column is worse than none.
	TakeNone Tie = iota
	// TakeFirst takes them from left to right.
	TakeFirst
	// Ask keeps them together, so that the load stops at the first record in which they differ.
	Ask
)

// Choice is a column that has earned a field.
type Choice struct {
	// Columns has one, or several that are tied under a Rule that says Ask.
	Columns []int
	// Rule is the index of the rule that it met.
	Rule int
	// Why says so in words, such as "its header is a known one".
	Why string
}

// Rank yields the unread columns that meet some rules, the best first. It tries a rule only if the caller asks for more
// than the earlier ones gave. A column that meets several rules comes once for each.
func (t *Table) Rank(rules []Rule) iter.Seq[Choice] {
	return t.rankAmong(t.Unread(func(int) bool { return true }), rules)
}

// Best returns the first that Rank yields. Its Columns are nil if there is none.
func (t *Table) Best(rules []Rule) Choice { return firstOf(t.Rank(rules)) }

func firstOf(choices iter.Seq[Choice]) Choice {
	for choice := range choices {
		return choice
	}
	return Choice{}
}

func (t *Table) rankAmong(columns []int, rules []Rule) iter.Seq[Choice] {
	return func(yield func(Choice) bool) {
		for i := range rules {
			for _, choice := range rules[i].choose(t, columns) {
				choice.Rule = i
				if !yield(choice) {
					return
				}
			}
		}
	}
}

// nominee is a column that meets a rule.
type nominee struct {
	column int
	Nomination
	merit float64
}

func compareNominees(a, b nominee) int {
	return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(b.merit, a.merit))
}

// choose returns those of some columns that meet the rule, the best first.
func (r *Rule) choose(t *Table, columns []int) (choices []Choice) {
	rest := r.nominees(t, columns)
	for len(rest) > 0 {
		best := rest[0]
		var tied []int
		for len(rest) > 0 && compareNominees(best, rest[0]) == 0 {
			tied = append(tied, rest[0].column)
			rest = rest[1:]
		}
		why := r.reason(best.Nomination)
		switch {
		case r.IfTied == Ask:
			choices = append(choices, Choice{Columns: tied, Why: why})
		case r.IfTied == TakeFirst || haveSameValues(t.Sample, tied):
			for _, column := range tied {
				choices = append(choices, Choice{Columns: []int{column}, Why: why})
			}
		default:
			return choices
		}
	}
	return choices
}

func (r *Rule) nominees(t *Table, columns []int) (all []nominee) {
	if r.When != nil && !r.When(t) {
		return nil
	}
	for _, column := range columns {
		n := nominee{column: column, Nomination: r.Header(t.headings[column])}
		fails := func(c Check) bool { return !c.Holds(t, column) }
		if n.Place == 0 || slices.ContainsFunc(r.Values, fails) {
			continue
		}
		if r.Merit != nil {
			n.merit = r.Merit(t, column)
		}
		all = append(all, n)
	}
	slices.SortStableFunc(all, compareNominees)
	return all
}

func (r *Rule) reason(n Nomination) string {
	parts := []string{n.Why}
	for _, check := range r.Values {
		parts = append(parts, check.Says)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", and ")
}

func haveSameValues(sample Sample, columns []int) bool {
	for _, other := range columns[1:] {
		differs := func(r *record.Record) bool {
			return !bytes.Equal(cell.Trim(r.Cell(columns[0])), cell.Trim(r.Cell(other)))
		}
		if slices.ContainsFunc(sample, differs) {
			return false
		}
	}
	return true
}
