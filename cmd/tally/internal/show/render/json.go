package render

import (
	"bufio"
	"fmt"
	"strings"
)

// writeJSON writes an array with an object on each line.
func writeJSON(out *bufio.Writer, s *stream) error {
	keys := jsonKeys(s.Columns)
	out.WriteString("[")
	before, end := "\n  {", "]\n"
	for row := range s.all {
		out.WriteString(before)
		before, end = ",\n  {", "\n]\n"
		for i, c := range row {
			out.WriteString(keys[i])
			switch c.Kind {
			case Null:
				out.WriteString("null")
			case Number:
				out.WriteString(c.Text)
			case Text:
				out.WriteString(jsonString(c.Text))
			}
		}
		out.WriteString("}")
	}
	out.WriteString(end)
	return nil
}

// jsonKeys returns what stands before each column's value in an object.
func jsonKeys(columns []string) []string {
	keys := make([]string, len(columns))
	taken := map[string]bool{}
	separator := ""
	for i, column := range columns {
		// Readers keep only one of two equal keys.
		name := column
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s_%d", column, n)
		}
		taken[name] = true
		keys[i] = separator + jsonString(name) + ": "
		separator = ", "
	}
	return keys
}

// jsonString also escapes the controls that encoding/json leaves for a terminal to act on.
func jsonString(s string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case isUnsafe(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}
