package sqltext

import (
	"slices"
	"strings"
)

// word is a token that is neither space nor comment.
type word struct {
	// text is in lower case, and a quoted name is without its quotes.
	text string
	// start and end are its offsets in the statement.
	start, end int
}

// words are those of a statement. Their methods take and return indexes.
type words []word

// usualWordBytes is about how much of a statement each word takes, with its space.
const usualWordBytes = 5

func wordsOf(sql string) words { return firstWords(sql, len(sql)) }

// longestOpening is the number of words in EXPLAIN QUERY PLAN PRAGMA main.table_info.
const longestOpening = 7

// firstWords returns the words of a statement, but no more than so many.
func firstWords(sql string, most int) words {
	all := make(words, 0, min(most, len(sql)/usualWordBytes))
	offset := 0
	for token := range tokens(sql) {
		if len(all) == most {
			break
		}
		if !isSpaceOrComment(token) {
			text := unquoted(strings.ToLower(token))
			all = append(all, word{text: text, start: offset, end: offset + len(token)})
		}
		offset += len(token)
	}
	return all
}

// at returns the text of a word, or "" past either end.
func (w words) at(i int) string {
	if i < 0 || i >= len(w) {
		return ""
	}
	return w[i].text
}

// text returns a statement from one word up to another, which comes later.
func (w words) text(sql string, start, end int) string { return sql[w[start].start:w[end-1].end] }

// isOneOf reports whether a word has one of some texts.
func (w words) isOneOf(i int, texts ...string) bool { return slices.Contains(texts, w.at(i)) }

// closing returns the ")" that closes the parentheses which word i stands in, or len(w) if there is none.
func (w words) closing(i int) int {
	depth := 0
	for ; i < len(w); i++ {
		switch w[i].text {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth < 0 {
			break
		}
	}
	return i
}

// isInside reports whether word i stands inside the parentheses that close at end. With an end of len(w), all do.
func (w words) isInside(i, end int) bool {
	if end == len(w) {
		return true
	}
	depth := 0
	for j := end - 1; j > i; j-- {
		switch w[j].text {
		case ")":
			depth++
		case "(":
			depth--
		}
		if depth < 0 {
			return false
		}
	}
	return true
}

// selectAround returns the innermost query in parentheses that word i stands in, or else all the words.
func (w words) selectAround(i int) words {
	for start := i; start > 0; start-- {
		if w.at(start-1) != "(" || !w.isOneOf(start, "select", "with") {
			continue
		}
		if end := w.closing(start); end > i {
			return w[start:end]
		}
	}
	return w
}

// mayRead reports whether the words could read a column: by its name, or by * or NATURAL.
func (w words) mayRead(column string) bool {
	for i := range w {
		// Elsewhere a star multiplies, or is that of count(*).
		isAllColumns := w.at(i) == "*" && w.isOneOf(i-1, "select", "distinct", "all", ",", ".")
		if isAllColumns || w.isOneOf(i, column, "natural") {
			return true
		}
	}
	return false
}

// verb returns the first word after any EXPLAIN.
func (w words) verb() int {
	switch {
	case w.at(0) != "explain":
		return 0
	case w.at(1) == "query":
		// EXPLAIN QUERY PLAN
		return 3
	}
	return 1
}

// startsCTE reports whether the name at i is being defined: "name AS (" or "name (columns) AS (".
func (w words) startsCTE(i int) bool {
	next := i + 1
	if w.at(next) == "(" {
		next = w.closing(next+1) + 1
	}
	return w.at(next) == "as" && w.isOneOf(next+1, "(", "materialized", "not")
}

// isReadAsTable reports whether the name at i stands where a table can.
func (w words) isReadAsTable(i int) bool {
	return w.isOneOf(i-1, "from", "join", "in", ",", "(") && w.at(i+1) != "."
}

// reads reports whether a table is read at some place where no CTE of that name hides it.
func (w words) reads(table string) bool {
	var uses []int
	for i := 0; i < len(w); i++ {
		if w.at(i) != table {
			continue
		}
		if w.startsCTE(i) {
			// A CTE is in force from the parenthesis that opens its statement to the one that closes it.
			end := w.closing(i)
			uses = slices.DeleteFunc(uses, func(use int) bool { return w.isInside(use, end) })
			i = end
		} else if w.isReadAsTable(i) {
			uses = append(uses, i)
		}
	}
	return len(uses) > 0
}

// startsCall reports whether a whole call of a function starts at i.
func (w words) startsCall(i int, function string) bool {
	return w.at(i) == function && w.at(i+1) == "(" && w.closing(i+2) < len(w)
}

// arguments returns the text of each argument in the parentheses from open to end.
func (w words) arguments(sql string, open, end int) (args []string) {
	start := w[open].end
	for i := open + 1; i <= end; i++ {
		if w.at(i) == "(" {
			i = w.closing(i + 1)
		} else if w.at(i) == "," || i == end {
			args = append(args, strings.Trim(sql[start:w[i].start], " "))
			start = w[i].end
		}
	}
	return args
}
