package render

import (
	"bufio"
	"slices"
	"strings"
)

// writeAnswer writes the bare answer, for scripts: the subject of each row, or NONE.
func writeAnswer(out *bufio.Writer, t *Table, _ Terminal) error {
	rows := 0
	// items are held back for OneLine, since a space in any of them changes the separator.
	var items []string
	err := t.each(func(row []Cell) error {
		rows++
		item := Visible(strings.Join(t.subject(row), " "))
		if t.OneLine {
			items = append(items, item)
		} else {
			out.WriteString(item + "\n")
		}
		return nil
	})
	switch {
	case rows == 0:
		out.WriteString("NONE\n")
	case slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, " ") }):
		out.WriteString(strings.Join(items, ", ") + "\n")
	case t.OneLine:
		out.WriteString(strings.Join(items, " ") + "\n")
	}
	return err
}
