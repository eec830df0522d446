package sqltext

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// tokens splits SQL just finely enough to tell code from strings and comments. Together the tokens are the whole text.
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

// enclosures are what comments, strings and quoted names stand between. A doubled quote within a string needs no
// care, since it reads as the end of one string and the start of another.
var enclosures = []struct{ open, close string }{
	{"--", "\n"}, {"/*", "*/"}, {"'", "'"}, {`"`, `"`}, {"`", "`"}, {"[", "]"},
}

// tokenLength returns the length of the first token. One that is never closed runs to the end.
func tokenLength(sql string) int {
	first := sql[0]
	for _, e := range enclosures {
		if first == e.open[0] && strings.HasPrefix(sql, e.open) {
			_, after, _ := strings.Cut(sql[len(e.open):], e.close)
			return len(sql) - len(after)
		}
	}
	n := 1
	if isWordByte(first) || first == ':' || first == '@' {
		for n < len(sql) && isWordByte(sql[n]) {
			n++
		}
	}
	return n
}

func isWordByte(c byte) bool {
	switch {
	case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9':
		return true
	}
	return c == '_' || c == '$' || c >= utf8.RuneSelf
}

func isSpaceOrComment(token string) bool {
	return token[0] <= ' ' || strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*")
}

// parameterName returns the name in a token such as :top, and reports whether the token is a parameter.
func parameterName(token string) (name string, ok bool) {
	if len(token) > 1 && strings.ContainsAny(token[:1], ":@$") {
		return token[1:], true
	}
	return "", false
}

// unquoted returns a token without the quotes of a name. A string keeps its own, and so never equals a name.
func unquoted(token string) string {
	if len(token) > len(`""`) && strings.ContainsAny(token[:1], "\"`[") {
		return token[1 : len(token)-1]
	}
	return token
}
