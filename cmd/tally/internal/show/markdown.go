package show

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

func markdownText(text string) string { return markdownEscapes.Replace(Visible(text)) }

func writeMarkdown(out *bufio.Writer, s *stream) error {
	if s.Title != "" {
		out.WriteString("## " + markdownText(s.Title) + "\n\n")
	}
	for _, note := range s.Notes {
		out.WriteString(markdownText(note) + "\n\n")
	}
	// Markdown cannot write a table without columns.
	if len(s.Columns) == 0 {
		return nil
	}
	writeMarkdownRow(out, textRow(s.Columns...))
	writeMarkdownRow(out, markdownAlignments(s))
	for row, isTotal := range s.markedRows {
		if isTotal {
			writeBoldMarkdownRow(out, row)
		} else {
			writeMarkdownRow(out, row)
		}
	}
	if s.showsEmptyText() {
		out.WriteString("\n" + markdownText(s.Empty) + "\n")
	}
	return nil
}

func writeMarkdownRow(out *bufio.Writer, row []Cell) {
	for _, c := range row {
		out.WriteString("| " + markdownText(c.Text) + " ")
	}
	out.WriteString("|\n")
}

func writeBoldMarkdownRow(out *bufio.Writer, row []Cell) {
	for _, c := range row {
		text := markdownText(c.Text)
		if text != "" {
			text = "**" + text + "**"
		}
		out.WriteString("| " + text + " ")
	}
	out.WriteString("|\n")
}

// markdownAlignments returns the row under the headers, which aligns numbers to the right.
func markdownAlignments(s *stream) []Cell {
	row := make([]Cell, len(s.Columns))
	for column := range row {
		row[column] = TextCell("---")
		if isNumberColumn(s.firstRows, column) {
			row[column] = TextCell("---:")
		}
	}
	return row
}
