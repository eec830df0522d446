// Package sqltext reads and writes SQL as text: its statements, parameters and literals.
package sqltext

import (
	"encoding/hex"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote returns a literal that holds exactly s, on one line and with nothing
// that a terminal would act on.
func Quote(s string) string {
	if !utf8.ValidString(s) || strings.ContainsFunc(s, unicode.IsControl) {
		return "CAST(x'" + hex.EncodeToString([]byte(s)) + "' AS TEXT)"
	}
	return "'" + strings.ReplaceAll(s, "'", "''") + "'"
}

// First returns the first statement without its semicolon or what trails its
// last token, and reports whether another follows.
func First(sql string) (statement string, more bool) {
	offset, end, closed := 0, 0, false
	for token := range tokens(sql) {
		switch offset += len(token); {
		case isSpace(token):
		case token == ";":
			closed = true
		case closed:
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
		if isParameter(token) && !slices.Contains(names, token[1:]) {
			names = append(names, token[1:])
		}
	}
	return names
}

// Fill replaces each parameter with what literal returns for its name.
func Fill(sql string, literal func(name string) string) string {
	var filled strings.Builder
	for token := range tokens(sql) {
		if isParameter(token) {
			token = literal(token[1:])
		}
		filled.WriteString(token)
	}
	return filled.String()
}

func isSpace(token string) bool {
	return token[0] <= ' ' || strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*")
}

func isParameter(token string) bool { return len(token) > 1 && strings.ContainsAny(token[:1], ":@$") }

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
		if inside, ok := strings.CutPrefix(sql, e[0]); ok {
			_, after, _ := strings.Cut(inside, e[1])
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
