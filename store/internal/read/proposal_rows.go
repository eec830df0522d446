package read

import (
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/tables"
)

// shownRows is how many rows a proposal shows. That is enough to see what each column holds.
const shownRows = 3

// unitsShown says what the numbers of a field count, where a file may have had another unit.
var unitsShown = map[string]string{"distance": " (m)", "duration": " (s)"}

// showFirstRows lays the first rows out under the names of their fields. It leaves out a field that none of them has.
func showFirstRows(rows *checked.Rows) (string, error) {
	lines := make([][]string, 1+min(rows.Count, shownRows))
	for batch, err := range rows.Batches(0) {
		if err != nil {
			return "", err
		}
		lines = lines[:min(len(lines), 1+batch.Len())]
		for i, f := range rows.Fields {
			texts := []string{f.Name + unitsShown[f.Name]}
			for row := range len(lines) - 1 {
				texts = append(texts, showValue(f, &batch.Columns[i], row))
			}
			if !slices.ContainsFunc(texts[1:], func(text string) bool { return text != "" }) {
				continue
			}
			for line, text := range texts {
				lines[line] = append(lines[line], text)
			}
		}
		break
	}
	return align(lines)
}

func showValue(f tables.Field, column *checked.Column, row int) string {
	if f.Column == "cents" && column.At(row) != checked.Null {
		return f.Figure(column.At(row))
	}
	return strings.Join(strings.Fields(column.Text(f.Type, row)), " ")
}

func align(lines [][]string) (string, error) {
	var cells, aligned strings.Builder
	for _, line := range lines {
		cells.WriteString("\t" + strings.Join(line, "\t") + "\n")
	}
	const gap = 2
	w := tabwriter.NewWriter(&aligned, 0, 0, gap, ' ', 0)
	if _, err := w.Write([]byte(cells.String())); err != nil {
		return "", err
	}
	err := w.Flush()
	return aligned.String(), err
}
