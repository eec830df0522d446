package sqltext

import (
	"slices"
	"strings"
)

// Sum is a call of sum.
type Sum struct {
	Argument string
	// Clauses are its FILTER and OVER with the space before them, if it has any.
	Clauses string
}

// Of returns the same call for another argument.
func (s Sum) Of(argument string) string { return "sum(" + argument + ")" + s.Clauses }

// ExpandSums replaces each call of sum whose argument is a plain expression that holds a name. It expands the argument
// first. A result column that SQLite would name by its text keeps that name, if it ends in a parenthesis or a number.
func ExpandSums(sql, name string, body func(Sum) string) string {
	return expandSums(keepColumnNames(sql, name), name, body)
}

func expandSums(sql, name string, body func(Sum) string) string {
	var edits []edit
	w := wordsOf(sql)
	for i := 0; i < len(w); i++ {
		if !w.startsSumOf(i, name) {
			continue
		}
		closing := w.closing(i + 2)
		last := w.lastOfClauses(closing)
		sum := Sum{
			Argument: expandSums(w.text(sql, i+2, closing), name, body),
			Clauses:  sql[w[closing].end:w[last].end],
		}
		edits = append(edits, edit{start: w[i].start, end: w[last].end, text: body(sum)})
		i = last
	}
	return applyEdits(sql, edits)
}

// startsSumOf reports whether a call that ExpandSums replaces starts at i.
func (w words) startsSumOf(i int, name string) bool {
	if !w.startsCall(i, "sum") {
		return false
	}
	holdsName := false
	for j, closing := i+2, w.closing(i+2); j < closing; j++ {
		if w.isOneOf(j, "distinct", "all", "order", "select") {
			return false
		}
		holdsName = holdsName || w.at(j) == name
	}
	return holdsName
}

// lastOfClauses returns the last word of the FILTER and OVER that follow the end of a call, or else that end.
func (w words) lastOfClauses(last int) int {
	if w.at(last+1) == "filter" && w.at(last+2) == "(" {
		last = w.next(last+2) - 1
	}
	if w.at(last+1) == "over" && last+2 < len(w) && !w.endsResultColumn(last+2) {
		last = w.next(last+2) - 1
	}
	return last
}

// keepColumnNames gives an alias to each result column that has a sum of a name, and plainly has no alias yet.
func keepColumnNames(sql, name string) string {
	var edits []edit
	w := wordsOf(sql)
	for _, column := range w.allResultColumns() {
		hasSum := false
		for i := column.start; i < column.end; i++ {
			hasSum = hasSum || w.startsSumOf(i, name)
		}
		last := w[column.end-1]
		mayHaveAlias := startsName(sql[last.start]) || sql[last.start] == '\''
		text := w.text(sql, column.start, column.end)
		// A quote within the alias would cut it into several words.
		if hasSum && !mayHaveAlias && !strings.Contains(text, `"`) {
			edits = append(edits, insertion(last.end, " AS "+Name(text)))
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	return applyEdits(sql, edits)
}
