package render

import (
	"bufio"
	"encoding/csv"
	"strings"
	"unicode/utf8"
)

func writeCSV(out *bufio.Writer, t *Table, terminal Terminal) error {
	w := csv.NewWriter(out)
	record := make([]string, len(t.Columns))
	write := func(row []Cell) error {
		for i, c := range row {
			record[i] = c.Text
			if c.Kind == Text && isFormula(c.Text) {
				record[i] = "'" + c.Text
			}
			if terminal.Width > 0 {
				record[i] = Visible(record[i])
			}
		}
		if len(record) == 1 && record[0] == "" {
			// Readers skip a blank line.
			w.Flush()
			_, err := out.WriteString("\"\"\n")
			return err
		}
		return w.Write(record)
	}
	if err := write(textRow(t.Columns...)); err != nil {
		return err
	}
	defer w.Flush()
	return t.each(write)
}

// isFormula reports whether a spreadsheet would run text that it finds in a CSV.
func isFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \n"))
	return strings.ContainsRune("=+-@\t\r＝＋－＠", first)
}
