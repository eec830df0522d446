// Package sqltext reads and writes SQL as text, without a database. It takes a statement, and says what that holds
// (inspect.go) or gives it back changed (rewrite.go). It also quotes texts and names (sqltext.go).
//
// It does not parse SQL, and so accepts any text. Start with tokens.go, which tells code from strings and comments.
package sqltext

import (
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote returns a literal that holds exactly s, on one line and with nothing that a terminal would act on.
func Quote(s string) string {
	if !utf8.ValidString(s) || strings.ContainsFunc(s, unicode.IsControl) {
		return "CAST(x'" + hex.EncodeToString([]byte(s)) + "' AS TEXT)"
	}
	return "'" + strings.ReplaceAll(s, "'", "''") + "'"
}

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
