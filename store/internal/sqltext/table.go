package sqltext

import (
	"slices"
	"strings"
)

// ColumnChange is what to do to one column of a CREATE TABLE.
type ColumnChange struct {
	// Type, if it is set, takes the place of the column's type, which must be one word.
	Type string
	// Constraint, if it is set, follows the column's own.
	Constraint string
}

// WithoutStrict returns a CREATE TABLE that is not STRICT, with a change made to each column. The changes are in the
// order of the columns. All else stays as it is written, comments included.
func WithoutStrict(sql string, changes []ColumnChange) string {
	w := wordsOf(sql)
	for i := range w {
		// With its quotes, no name can be taken for a comma or a parenthesis.
		w[i].text = strings.ToLower(sql[w[i].start:w[i].end])
	}
	start := slices.IndexFunc(w, func(one word) bool { return one.text == "(" }) + 1
	closing := w.closing(start)
	if closing == len(w) {
		return sql
	}

	var edits []edit
	for _, change := range changes {
		end := start
		for end < closing && w.at(end) != "," {
			end = w.next(end)
		}
		if end == start {
			break
		}
		if kind := w.afterName(start); change.Type != "" && kind < end {
			edits = append(edits, edit{start: w[kind].start, end: w[kind].end, text: change.Type})
		}
		if change.Constraint != "" {
			edits = append(edits, insertion(w[end-1].end, " "+change.Constraint))
		}
		start = end + 1
	}

	options := edit{start: w[closing].end, end: len(sql)}
	if slices.ContainsFunc(w[closing:], func(one word) bool { return one.text == "rowid" }) {
		options.text = " WITHOUT ROWID"
	}
	return applyEdits(sql, append(edits, options))
}

// afterName returns the word after the name that starts at i. A doubled quote cuts a name into several words.
func (w words) afterName(i int) int {
	quote := w[i].text[0]
	for i++; i < len(w); i++ {
		continuesName := w[i].start == w[i-1].end && w[i].text[0] == quote && quote != '['
		if !continuesName {
			break
		}
	}
	return i
}
