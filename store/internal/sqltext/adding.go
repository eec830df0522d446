package sqltext

import (
	"slices"
	"strings"
)

// AddsUp reports whether the text of a query shows that one of its columns adds up: that its value for some rows is the
// sum of its values for any parts of them. That holds for a sum or a count, also if it is scaled or passed on under
// another name. It does not for a mean, a share or a maximum, nor if rows are cut by their figure.
// In doubt, it reports false.
//
// summed names the columns that are sums already in the tables that the query reads.
func AddsUp(sql, column string, summed []string) bool {
	w := wordsOf(sql)
	if w.cutsRows() {
		return false
	}
	t := &trace{words: w, expressions: w.namedExpressions(sql), summed: summed, isMet: map[string]bool{}}
	return t.nameAddsUp(strings.ToLower(column), false) && t.foundSum
}

// cutsRows reports whether a query has HAVING, or a LIMIT that is a plain number.
func (w words) cutsRows() bool {
	for i := range w {
		hasFixedLimit := w.at(i) == "limit" && isNumber(w.at(i+1))
		if hasFixedLimit || w.at(i) == "having" {
			return true
		}
	}
	return false
}

// namedExpressions returns the expressions that each name stands for in some SELECT. As in SQLite, one with no name is
// named by its text.
func (w words) namedExpressions(sql string) map[string][]wordRange {
	named := map[string][]wordRange{}
	for _, column := range w.allResultColumns() {
		last := column.end - 1
		name := w.at(last)
		switch {
		case w.at(last-1) == "as":
			column.end -= 2
		case w.at(last-1) == ")" && startsName(sql[w[last].start]):
			column.end--
		default:
			name = strings.ToLower(sql[w[column.start].start:w[last].end])
		}
		// A column that is only passed on says nothing of what it is.
		if column.end-column.start > 1 || name != w.at(column.start) {
			named[name] = append(named[name], column)
		}
	}
	return named
}

var (
	// summingFunctions are the aggregates that add up.
	summingFunctions = []string{"sum", "total", "count"}
	// keepingWords are the functions and keywords that may stand around a sum, and leave it one.
	keepingWords = []string{
		"coalesce", "ifnull", "nullif", "iif", "round", "typeof", "cast", "as", "integer", "int", "real", "numeric",
		"case", "when", "then", "else", "end", "null", "is", "not", "and", "or",
	}
	// spoilingWords make a figure depend on which rows are counted together, even within a sum.
	spoilingWords = []string{"avg", "min", "max", "median", "distinct", "over", "select"}
)

// trace follows a column back through the names that a query gives, to what it is made of. It knows no scopes, so
// everything that has a name must add up.
type trace struct {
	words       words
	expressions map[string][]wordRange
	summed      []string

	isMet    map[string]bool
	foundSum bool
}

// nameAddsUp reports whether all that a name stands for adds up. Within a sum, it may be any value of a row.
func (t *trace) nameAddsUp(name string, isInSum bool) bool {
	isSummed := slices.Contains(t.summed, name)
	t.foundSum = t.foundSum || isSummed
	expressions := t.expressions[name]
	if expressions == nil {
		return isInSum || isSummed
	}
	if t.isMet[name] {
		return true
	}
	t.isMet[name] = true
	for _, expression := range expressions {
		if !t.expressionAddsUp(expression, isInSum) {
			return false
		}
	}
	return true
}

func (t *trace) expressionAddsUp(expression wordRange, isInSum bool) bool {
	w := t.words
	// sumEnd is the end of the latest call of one of summingFunctions, or of its FILTER.
	sumEnd := -1
	for i := expression.start; i < expression.end; i++ {
		if w.isOneOf(i, summingFunctions...) && w.at(i+1) == "(" {
			t.foundSum = true
			sumEnd = max(sumEnd, w.closing(i+2))
			continue
		}
		if w.startsCall(i, "filter") {
			sumEnd = max(sumEnd, w.closing(i+2))
		}
		if !t.wordAddsUp(i, isInSum || i <= sumEnd) {
			return false
		}
	}
	return true
}

func (t *trace) wordAddsUp(i int, isInSum bool) bool {
	w := t.words
	text := w.at(i)
	switch {
	case w.isOneOf(i, spoilingWords...):
		return false
	case text == "/":
		return isConstant(w.at(i + 1))
	case text == "*":
		return isInSum || isConstant(w.at(i-1)) || isConstant(w.at(i+1))
	case !startsName(text[0]), w.isOneOf(i, keepingWords...), w.at(i+1) == ".":
		return true
	case w.at(i+1) == "(":
		return isInSum
	}
	return t.nameAddsUp(text, isInSum)
}

func isNumber(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

func isConstant(text string) bool {
	_, isParameter := parameterName(text)
	return isParameter || isNumber(text)
}
