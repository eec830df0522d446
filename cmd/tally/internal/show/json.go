package show

import (
	"bufio"
	"fmt"
	"strings"
)

// writeJSON writes an array with an object on each line.
func writeJSON(out *bufio.Writer, s *stream) error {
	if s.isEmpty() {
		out.WriteString("[]\n")
		return nil
	}
	keys := jsonKeys(s.Columns)
	beforeRow := "[\n  "
	for row := range s.allRows {
		out.WriteString(beforeRow)
		writeJSONObject(out, keys, row)
		beforeRow = ",\n  "
	}
	out.WriteString("\n]\n")
	return nil
}

func writeJSONObject(out *bufio.Writer, keys []string, row []Cell) {
	out.WriteString("{")
	for i, c := range row {
		if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(keys[i])
		out.WriteString(": ")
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

// jsonKeys returns each column's key, in quotes. A repeated name gets a number, since programs that read JSON keep
// only one of two equal keys.
func jsonKeys(columns []string) []string {
	keys := make([]string, len(columns))
	taken := map[string]bool{}
	for i, column := range columns {
		name := column
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s_%d", column, n)
		}
		taken[name] = true
		keys[i] = jsonString(name)
	}
	return keys
}

// jsonString quotes text. Unlike encoding/json, it escapes every character that a terminal would act on.
func jsonString(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case isUnsafe(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteByte('"')
	return out.String()
}
