package sqltext

import (
	"slices"
	"strings"
)

// Verb returns a statement's first word and the name after it, in lower case.
// It passes over EXPLAIN, and the schema before a name.
func Verb(sql string) (verb, subject string) {
	c := scan(sql)
	i := c.verb()
	if c.at(i+2) == "." {
		return c.at(i), c.at(i + 3)
	}
	return c.at(i), c.at(i + 1)
}

// Reads returns those of some tables that a statement reads without defining them itself.
func Reads(sql string, tables []string) (read []string) {
	c := scan(sql)
	for _, table := range tables {
		if c.reads(table) {
			read = append(read, table)
		}
	}
	return read
}

func (c code) reads(table string) bool {
	var uses []int
	for i := 0; i < len(c); i++ {
		switch {
		case c.at(i) != table:
		case c.defines(i):
			// A CTE is in force from the parenthesis that opens its statement to the one that closes it.
			end := c.closing(i)
			uses = slices.DeleteFunc(uses, func(use int) bool { return c.encloses(use, end) })
			i = end
		case slices.Contains([]string{"from", "join", "in", ",", "("}, c.at(i-1)) && c.at(i+1) != ".":
			uses = append(uses, i)
		}
	}
	return len(uses) > 0
}

// encloses reports whether word i stands inside the parentheses that close at end.
func (c code) encloses(i, end int) bool {
	if end == len(c) {
		return true
	}
	depth := 0
	for j := end - 1; j > i && depth >= 0; j-- {
		switch c[j].text {
		case ")":
			depth++
		case "(":
			depth--
		}
	}
	return depth >= 0
}

// defines reports whether the name at i starts a CTE.
func (c code) defines(i int) bool {
	next := i + 1
	if c.at(next) == "(" {
		next = c.closing(next+1) + 1
	}
	return c.at(next) == "as" && slices.Contains([]string{"(", "materialized", "not"}, c.at(next+1))
}

// MayRead reports whether a statement could read a column: by its name, or by * or NATURAL.
func MayRead(sql, column string) bool {
	c := scan(sql)
	for i, w := range c {
		star := w.text == "*" && slices.Contains([]string{"select", "distinct", "all", ",", "."}, c.at(i-1))
		if star || w.text == column || w.text == "natural" {
			return true
		}
	}
	return false
}

// Names reports whether a statement holds a name.
func Names(sql, name string) bool {
	return slices.ContainsFunc(scan(sql), func(w word) bool { return w.text == name })
}

// With puts CTEs before a statement's own.
func With(sql string, ctes []string) string {
	c := scan(sql)
	i := c.verb()
	if len(ctes) == 0 || i >= len(c) {
		return sql
	}
	start, list, rest := c[i].start, strings.Join(ctes, ",\n"), i
	if c.at(i) != "with" {
		return sql[:start] + "WITH " + list + "\n" + sql[start:]
	}
	if c.at(i+1) == "recursive" {
		rest++
	}
	return sql[:c[rest].end] + " " + list + ",\n" + strings.TrimLeft(sql[c[rest].end:], " ")
}

// Calls reports whether a statement calls a function.
func Calls(sql, function string) bool {
	c := scan(sql)
	for i := range c {
		if c.calls(i, function) {
			return true
		}
	}
	return false
}

// calls reports whether a whole call of a function starts at i.
func (c code) calls(i int, function string) bool {
	return c.at(i) == function && c.at(i+1) == "(" && c.closing(i+2) < len(c)
}

// Expand replaces each call of a function with what body returns for its arguments, which it expands first.
func Expand(sql, function string, body func(args []string) string) string {
	var expanded strings.Builder
	c, done := scan(sql), 0
	for i := 0; i < len(c); i++ {
		if !c.calls(i, function) {
			continue
		}
		var args []string
		end, from := c.closing(i+2), c[i+1].end
		for j := i + 2; j <= end; j++ {
			if c.at(j) == "(" {
				j = c.closing(j + 1)
			} else if c.at(j) == "," || j == end {
				args, from = append(args, Expand(strings.Trim(sql[from:c[j].start], " "), function, body)), c[j].end
			}
		}
		expanded.WriteString(sql[done:c[i].start] + body(args))
		i, done = end, c[end].end
	}
	return expanded.String() + sql[done:]
}
