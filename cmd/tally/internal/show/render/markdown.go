package render

import (
	"bufio"
	"slices"
	"strings"
)

var markdownEscapes = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;",
	`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "$", `\$`, "#", `\#`,
	// These would become links with no markup at all.
	"://", `\://`, "www.", `www\.`,
)

func markdownText(s string) string { return markdownEscapes.Replace(Visible(s)) }

func writeMarkdown(out *bufio.Writer, s *stream) error {
	if s.Title != "" {
		out.WriteString("## " + markdownText(s.Title) + "\n\n")
	}
	for _, note := range s.Notes {
		out.WriteString(markdownText(note) + "\n\n")
	}
	// Markdown has no way to write a table without columns.
	if len(s.Columns) == 0 {
		return nil
	}
	line := func(row []Cell) {
		for _, c := range row {
			out.WriteString("| " + markdownText(c.Text) + " ")
		}
		out.WriteString("|\n")
	}
	line(textRow(s.Columns...))
	rule := slices.Repeat([]string{"---"}, len(s.Columns))
	for i, isNumber := range numeric(s.first, len(s.Columns)) {
		if isNumber {
			rule[i] += ":"
		}
	}
	line(textRow(rule...))
	for row := range s.all {
		line(row)
	}
	if s.first == nil && s.Empty != "" {
		out.WriteString("\n" + markdownText(s.Empty) + "\n")
	}
	return nil
}
