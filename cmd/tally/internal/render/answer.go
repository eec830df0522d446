package render

import (
	"bufio"
	"strings"
)

// writeAnswer writes the bare answer, for scripts.
func writeAnswer(out *bufio.Writer, t *Table, _ Terminal) error {
	var items []string
	none, separator := true, " "
	err := t.each(func(row []Cell) error {
		item := Visible(strings.Join(t.subject(row), " "))
		none = false
		if !t.OneLine {
			out.WriteString(item + "\n")
			return nil
		}
		items = append(items, item)
		if strings.Contains(item, " ") {
			separator = ", "
		}
		return nil
	})
	if none {
		items = []string{"NONE"}
	}
	if items != nil {
		out.WriteString(strings.Join(items, separator) + "\n")
	}
	return err
}
