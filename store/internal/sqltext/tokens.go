package sqltext

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// tokens splits SQL just finely enough to tell code from strings and comments.
func tokens(sql string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for sql != "" {
			n := tokenLength(sql)
			if !yield(sql[:n]) {
				return
			}
			sql = sql[n:]
		}
	}
}

var enclosures = [][2]string{{"--", "\n"}, {"/*", "*/"}, {"'", "'"}, {`"`, `"`}, {"`", "`"}, {"[", "]"}}

func tokenLength(sql string) int {
	for _, e := range enclosures {
		if sql[0] == e[0][0] && strings.HasPrefix(sql, e[0]) {
			_, after, _ := strings.Cut(sql[len(e[0]):], e[1])
			return len(sql) - len(after)
		}
	}
	n := 1
	if isWordByte(sql[0]) || sql[0] == ':' || sql[0] == '@' {
		for n < len(sql) && isWordByte(sql[n]) {
			n++
		}
	}
	return n
}

func isWordByte(c byte) bool {
	return c >= utf8.RuneSelf || c == '_' || c == '$' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// word is a token that is neither space nor comment.
type word struct {
	// text is in lower case, and a quoted name is without its quotes.
	text       string
	start, end int
}

// code is the words of a statement.
type code []word

func scan(sql string) code {
	c, offset := make(code, 0, len(sql)/5), 0
	for token := range tokens(sql) {
		if !isSpace(token) {
			text := strings.ToLower(token)
			if len(text) > 2 && strings.ContainsAny(text[:1], "\"`[") {
				text = text[1 : len(text)-1]
			}
			c = append(c, word{text, offset, offset + len(token)})
		}
		offset += len(token)
	}
	return c
}

// at returns the text of a word, or "" past either end.
func (c code) at(i int) string {
	if i < 0 || i >= len(c) {
		return ""
	}
	return c[i].text
}

// closing returns the first ")" from i on that was not opened from i on, or len(c).
func (c code) closing(i int) int {
	for depth := 0; i < len(c); i++ {
		switch c[i].text {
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

// verb returns the first word after any EXPLAIN.
func (c code) verb() int {
	switch {
	case c.at(0) != "explain":
		return 0
	case c.at(1) == "query":
		return 3
	}
	return 1
}
