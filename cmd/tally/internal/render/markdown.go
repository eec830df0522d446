package render

import (
	"bufio"
	"strings"
)

var markdownEscapes = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;",
	`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "$", `\$`, "#", `\#`,
	// These would become links with no markup at all.
	"://", `\://`, "www.", `www\.`,
)

func markdownText(s string) string { return markdownEscapes.Replace(Visible(s)) }

func writeMarkdown(out *bufio.Writer, t *Table, _ Terminal) error {
	if t.Title != "" {
		out.WriteString("## " + markdownText(t.Title) + "\n\n")
	}
	for _, note := range t.Notes {
		out.WriteString(markdownText(note) + "\n\n")
	}
	// Markdown has no way to write a table without columns.
	if len(t.Columns) == 0 {
		return t.each(func([]Cell) error { return nil })
	}
	line := func(row []Cell) error {
		for _, c := range row {
			out.WriteString("| " + markdownText(c.Text) + " ")
		}
		_, err := out.WriteString("|\n")
		return err
	}
	return t.lookAhead(func(first [][]Cell) error {
		if err := line(textRow(t.Columns...)); err != nil {
			return err
		}
		for _, isNumber := range numeric(first, len(t.Columns)) {
			if isNumber {
				out.WriteString("| ---: ")
			} else {
				out.WriteString("| --- ")
			}
		}
		out.WriteString("|\n")
		if len(first) == 0 && t.Empty != "" {
			out.WriteString("\n" + markdownText(t.Empty) + "\n")
		}
		return nil
	}, line)
}
