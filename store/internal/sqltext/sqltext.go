// Package sqltext reads and writes SQL as text: its statements, parameters, literals, and the names that it reads.
package sqltext

import (
	"encoding/hex"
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
		offset += len(token)
		switch {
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

// Name returns the name of a table or column in quotes.
func Name(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// List returns texts as literals in parentheses, for IN.
func List(texts []string) string {
	literals := make([]string, len(texts))
	for i, text := range texts {
		literals[i] = Quote(text)
	}
	return "(" + strings.Join(literals, ", ") + ")"
}

// Rename replaces a name wherever a statement has it, in any case and any quotes.
func Rename(sql, name, with string) string {
	for _, w := range slices.Backward(scan(sql)) {
		if w.text == strings.ToLower(name) {
			sql = sql[:w.start] + Name(with) + sql[w.end:]
		}
	}
	return sql
}
