package render

import (
	"bufio"
	"strings"
)

// writeAnswer writes the bare answer, for scripts: the subject of each row, or NONE.
func writeAnswer(out *bufio.Writer, s *stream) error {
	// items are held back for OneLine, since a space in any of them changes the separator.
	var items []string
	separator := " "
	for row := range s.all {
		item := Visible(strings.Join(s.subject(row), " "))
		if !s.OneLine {
			out.WriteString(item + "\n")
			continue
		}
		items = append(items, item)
		if strings.Contains(item, " ") {
			separator = ", "
		}
	}
	switch {
	case s.first == nil:
		out.WriteString("NONE\n")
	case s.OneLine:
		out.WriteString(strings.Join(items, separator) + "\n")
	}
	return nil
}
