package show

import (
	"bufio"
	"encoding/csv"
	"strings"
	"unicode/utf8"
)

func writeCSV(out *bufio.Writer, s *stream) error {
	// This needs no Flush of its own. Given a bufio.Writer, it adds no second buffer.
	w := csv.NewWriter(out)
	texts := make([]string, len(s.Columns))
	writeRow := func(row []Cell) {
		for i, c := range row {
			texts[i] = csvText(c, s.terminal)
		}
		if len(texts) == 1 && texts[0] == "" {
			// Programs that read CSV would skip a blank line.
			out.WriteString(`""`)
		}
		_ = w.Write(texts)
	}
	writeRow(textRow(s.Columns...))
	for row := range s.allRows {
		writeRow(row)
	}
	return nil
}

// csvText returns a cell's text in a form that neither a spreadsheet nor a terminal will act on.
func csvText(c Cell, terminal Terminal) string {
	text := c.Text
	if c.Kind == Text && isFormula(text) {
		text = "'" + text
	}
	if terminal.Exists() {
		return Visible(text)
	}
	return text
}

// isFormula reports whether a spreadsheet would run text that it finds in a CSV.
func isFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \n"))
	return strings.ContainsRune("=+-@\t\r＝＋－＠", first)
}
