package project

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// key is a key and its value, or each value of its list, as text.
type key struct {
	name   string
	line   int
	values []string
	// isSwitch is set for true or false.
	isSwitch bool
}

// String returns the key's line in a file.
func (k key) String() string {
	values := slices.Clone(k.values)
	if !k.isSwitch {
		for i, value := range values {
			values[i] = quote(value)
		}
	}
	if len(values) == 1 {
		return k.name + " = " + values[0]
	}
	return k.name + " = [" + strings.Join(values, ", ") + "]"
}

// quote returns a TOML string. strconv.Quote would use escapes that TOML lacks.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// appendEntry returns the text of a file with an entry added after a blank line. All that was there stays as it is,
// and the line ends match.
func appendEntry(text []byte, e entry) []byte {
	lineEnd := "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		lineEnd = "\r\n"
	}
	result := string(text)
	isEmpty := strings.TrimPrefix(result, byteOrderMark) == ""
	for !isEmpty && !strings.HasSuffix(result, lineEnd+lineEnd) {
		result += lineEnd
	}
	result += "[[" + e.kind + "]]" + lineEnd
	for _, k := range e.keys {
		result += k.String() + lineEnd
	}
	return []byte(result)
}
