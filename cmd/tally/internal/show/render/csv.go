package render

import (
	"bufio"
	"encoding/csv"
	"strings"
	"unicode/utf8"
)

func writeCSV(out *bufio.Writer, s *stream) error {
	// It writes straight to out, which is a bufio.Writer already.
	w := csv.NewWriter(out)
	record := make([]string, len(s.Columns))
	write := func(row []Cell) {
		for i, c := range row {
			record[i] = c.Text
			if c.Kind == Text && isFormula(c.Text) {
				record[i] = "'" + c.Text
			}
			if s.terminal.Width > 0 {
				record[i] = Visible(record[i])
			}
		}
		if len(record) == 1 && record[0] == "" {
			// Readers skip a blank line.
			out.WriteString(`""`)
		}
		_ = w.Write(record)
	}
	write(textRow(s.Columns...))
	for row := range s.all {
		write(row)
	}
	return nil
}

// isFormula reports whether a spreadsheet would run text that it finds in a CSV.
func isFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \n"))
	return strings.ContainsRune("=+-@\t\r＝＋－＠", first)
}
