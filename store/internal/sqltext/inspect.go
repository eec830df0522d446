package sqltext

import "slices"

// The names of tables, columns and functions that are asked about here must be in lower case.

// First returns the first statement, without its semicolon or what trails its last token. It reports whether another
// follows.
func First(sql string) (statement string, more bool) {
	var offset, end int
	isClosed := false
	for token := range tokens(sql) {
		offset += len(token)
		if isSpaceOrComment(token) {
			continue
		}
		switch {
		case token == ";":
			isClosed = true
		case isClosed:
			return sql[:end], true
		default:
			end = offset
		}
	}
	return sql[:end], false
}

// Parameters returns the names of the parameters, each once, in order.
func Parameters(sql string) (names []string) {
	for token := range tokens(sql) {
		if name, ok := parameterName(token); ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Verb returns a statement's first word and the name after it, in lower case. It passes over EXPLAIN, and the schema
// before a name.
func Verb(sql string) (verb, subject string) {
	w := firstWords(sql, longestOpening)
	i := w.verb()
	if w.at(i+2) == "." {
		return w.at(i), w.at(i + 3)
	}
	return w.at(i), w.at(i + 1)
}

// Reads returns those of some tables that a statement reads without defining them itself.
func Reads(sql string, tables []string) (read []string) {
	w := wordsOf(sql)
	for _, table := range tables {
		if w.reads(table) {
			read = append(read, table)
		}
	}
	return read
}

// MayRead reports whether a statement could read a column of a table. Only a SELECT that names the table can, and the
// subqueries within that.
func MayRead(sql, table, column string) bool {
	w := wordsOf(sql)
	for i := range w {
		if w.at(i) != table {
			continue
		}
		if isComparedWhole := w.at(i-1) == "in"; isComparedWhole || w.selectAround(i).mayRead(column) {
			return true
		}
	}
	return false
}

// Mentions reports whether a statement holds a name, outside its strings and comments.
func Mentions(sql, name string) bool {
	return slices.ContainsFunc(wordsOf(sql), func(w word) bool { return w.text == name })
}

// Calls reports whether a statement calls a function.
func Calls(sql, function string) bool {
	w := wordsOf(sql)
	for i := range w {
		if w.startsCall(i, function) {
			return true
		}
	}
	return false
}
