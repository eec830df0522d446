package show

import (
	"bufio"
	"slices"
	"strings"
)

// writeAnswer writes the bare answer, for scripts: the subject of each row, or NONE.
func writeAnswer(out *bufio.Writer, s *stream) error {
	switch {
	case s.isEmpty():
		out.WriteString("NONE\n")
	case s.OneLine:
		out.WriteString(answerOnOneLine(s) + "\n")
	default:
		for row := range s.allRows {
			out.WriteString(answerOf(s.Table, row) + "\n")
		}
	}
	return nil
}

func answerOf(t *Table, row []Cell) string { return Visible(strings.Join(t.subjectOf(row), " ")) }

// answerOnOneLine parts the rows with spaces or, if any of them holds a space, with commas.
func answerOnOneLine(s *stream) string {
	var answers []string
	for row := range s.allRows {
		answers = append(answers, answerOf(s.Table, row))
	}
	hasSpace := func(answer string) bool { return strings.Contains(answer, " ") }
	if slices.ContainsFunc(answers, hasSpace) {
		return strings.Join(answers, ", ")
	}
	return strings.Join(answers, " ")
}
