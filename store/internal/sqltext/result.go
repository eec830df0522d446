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

// Aliased returns each expression that some SELECT of a statement gives a name with AS.
func Aliased(sql, name string) (expressions []string) {
	w := wordsOf(sql)
	for _, column := range w.allResultColumns() {
		as := column.end - 2
		if as > column.start && w.at(as) == "as" && w.at(as+1) == name {
			expressions = append(expressions, w.text(sql, column.start, as))
		}
	}
	return expressions
}

// wordRange is the words from start up to end.
type wordRange struct{ start, end int }

// allResultColumns returns the result columns of every SELECT, also of those in parentheses. None is empty.
func (w words) allResultColumns() (columns []wordRange) {
	for i := range w {
		if w.at(i) != "select" {
			continue
		}
		for start := w.afterSelect(i); ; {
			end := w.resultColumnEnd(start)
			if end > start {
				columns = append(columns, wordRange{start: start, end: end})
			}
			if w.at(end) != "," {
				break
			}
			start = end + 1
		}
	}
	return columns
}

// firstResultColumn returns the word after the first SELECT that stands in no parentheses, and after its DISTINCT.
func (w words) firstResultColumn() int {
	i := 0
	for i < len(w) && w.at(i) != "select" {
		i = w.next(i)
	}
	return w.afterSelect(i)
}

// afterSelect returns the word after the SELECT at i, and after its DISTINCT.
func (w words) afterSelect(i int) int {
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
		",", ";", ")", "where", "group", "having", "window", "order", "limit", "union", "except", "intersect")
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
