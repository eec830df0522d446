package config

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// Append returns the text of a file with a table added. All that was there stays as it is, and the line ends match.
func Append(text []byte, table Table) []byte {
	lines := []string{"[[" + table.Kind + "]]"}
	for _, key := range table.Keys {
		lines = append(lines, key.String())
	}
	end := "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		end = "\r\n"
	}
	result := string(text)
	// A blank line parts the table from what is there.
	for strings.TrimPrefix(result, bom) != "" && !strings.HasSuffix(result, end+end) {
		result += end
	}
	return []byte(result + strings.Join(lines, end) + end)
}

// String returns the key's line in a file.
func (k Key) String() string {
	values := slices.Clone(k.Values)
	if !k.IsSwitch {
		for i, value := range values {
			values[i] = quote(value)
		}
	}
	if len(values) == 1 {
		return k.Name + " = " + values[0]
	}
	return k.Name + " = [" + strings.Join(values, ", ") + "]"
}

// quote returns a TOML string. strconv.Quote would use escapes that TOML lacks.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r < ' ' || r >= 0x7f && r < 0xa0:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}
