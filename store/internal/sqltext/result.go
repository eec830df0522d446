package sqltext

import "strings"

// ResultColumn is a column of a query's result.
type ResultColumn struct {
	// Name is in lower case and without quotes. Written is as the query has it.
	Name, Written string
}

// ResultColumns returns the columns of a query's result. It reports false unless each has a name of its own that the
// text shows: as "name", "table.name" or "expression AS name".
func ResultColumns(sql string) (columns []ResultColumn, ok bool) {
	w := wordsOf(sql)
	start := w.firstResultColumn()
	met := map[string]bool{}
	for {
		end := w.resultColumnEnd(start)
		last := end - 1
		if !w.endsInName(start, last, sql) || met[w[last].text] {
			return nil, false
		}
		met[w[last].text] = true
		columns = append(columns, ResultColumn{Name: w[last].text, Written: sql[w[last].start:w[last].end]})
		if w.at(end) != "," {
			return columns, true
		}
		start = end + 1
	}
}

// firstResultColumn returns the word after the first SELECT that stands in no parentheses, and after its DISTINCT.
func (w words) firstResultColumn() int {
	i := 0
	for i < len(w) && w.at(i) != "select" {
		i = w.next(i)
	}
	if w.isOneOf(i+1, "distinct", "all") {
		return i + 2
	}
	return i + 1
}

// resultColumnEnd returns the word after the result column that starts at i.
func (w words) resultColumnEnd(i int) int {
	for i < len(w) && !w.endsResultColumn(i) {
		i = w.next(i)
	}
	return i
}

func (w words) endsResultColumn(i int) bool {
	if w.isOneOf(i-1, "as", ".") {
		// This is a name, even if it is spelt as a keyword.
		return false
	}
	if w.at(i) == "from" {
		// IS DISTINCT FROM is an operator.
		return w.at(i-1) != "distinct"
	}
	return w.isOneOf(i,
		",", ";", "where", "group", "having", "window", "order", "limit", "union", "except", "intersect")
}

// next returns the word after i, or after the parentheses that open there.
func (w words) next(i int) int {
	if w.at(i) == "(" {
		return min(w.closing(i+1)+1, len(w))
	}
	return i + 1
}

// endsInName reports whether the words from first to last are a result column whose last word is its name.
func (w words) endsInName(first, last int, sql string) bool {
	if last < first || !startsName(sql[w[last].start]) {
		return false
	}
	isQualified := last == first+2 && w.at(first+1) == "."
	return last == first || isQualified || w.at(last-1) == "as"
}

func startsName(c byte) bool {
	if strings.IndexByte("\"`[", c) >= 0 {
		return true
	}
	return isWordByte(c) && strings.IndexByte("0123456789$", c) < 0
}
