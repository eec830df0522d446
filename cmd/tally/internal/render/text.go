package render

import (
	"bufio"
	"math"
	"strings"

	"github.com/clipperhouse/displaywidth"
)

const gutter = "  "

// The styles, as ANSI codes.
const (
	bold   = "1"
	faint  = "2"
	accent = "36"
	alert  = "31"
)

func (t Terminal) paint(style, text string) string {
	if !t.Colour || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// writeText writes the format "table". It aligns columns by the first rows, and never cuts a value short.
func writeText(out *bufio.Writer, t *Table, terminal Terminal) error {
	if t.Title != "" {
		out.WriteString(terminal.paint(bold, Visible(t.Title)) + "\n")
		for _, note := range t.Notes {
			out.WriteString(terminal.paint(faint, Visible(note)) + "\n")
		}
		out.WriteString("\n")
	}
	var g grid
	// longest is the largest figure, and room the length of its bar. Without bars, room is 0.
	var longest, room float64
	plan := func(first [][]Cell) error {
		if len(first) == 0 && t.Empty != "" {
			out.WriteString(t.Empty + "\n")
			return nil
		}
		g = newGrid(t.Columns, first)
		out.WriteString(terminal.paint(bold, g.line(textRow(t.Columns...))) + "\n")
		out.WriteString(terminal.paint(faint, g.rule()) + "\n")
		if t.Chart != nil {
			for _, row := range first {
				longest = max(longest, math.Abs(row[t.Chart.Bars].Float()))
			}
			room = roomForBars(g, terminal)
		}
		return nil
	}
	return t.lookAhead(plan, func(row []Cell) error {
		out.WriteString(g.line(row))
		if room > 0 && longest > 0 {
			out.WriteString(bar(row[t.Chart.Bars].Float()/longest*room, terminal))
		}
		return out.WriteByte('\n')
	})
}

// roomForBars returns the length of the longest bar, or 0 if the terminal is too narrow for bars.
func roomForBars(g grid, terminal Terminal) float64 {
	const least, most = 5, 30
	if terminal.Width == 0 {
		return most
	}
	room := terminal.Width - displaywidth.String(g.rule()) - len(gutter) - 1
	if room < least {
		return 0
	}
	return float64(min(room, most))
}

// bar draws a length in eighths of a character. A negative one is shaded.
func bar(length float64, terminal Terminal) string {
	if length == 0 {
		return ""
	}
	if length < 0 {
		return gutter + terminal.paint(alert, strings.Repeat("░", int(math.Ceil(-length))))
	}
	eighths := max(int(math.Round(8*length)), 1)
	text := strings.Repeat("█", eighths/8)
	if eighths%8 > 0 {
		text += string([]rune("▏▎▍▌▋▊▉")[eighths%8-1])
	}
	return gutter + terminal.paint(accent, text)
}

// grid gives each column a width, and says which are aligned to the right.
type grid struct {
	widths []int
	right  []bool
}

func newGrid(columns []string, rows [][]Cell) grid {
	// One very long value runs over, rather than spread every row out.
	const widest = 120
	g := grid{make([]int, len(columns)), numeric(rows, len(columns))}
	for _, row := range append([][]Cell{textRow(columns...)}, rows...) {
		for i, c := range row {
			g.widths[i] = max(g.widths[i], min(displaywidth.String(Visible(c.Text)), widest))
		}
	}
	return g
}

func (g grid) line(row []Cell) string {
	cells := make([]string, len(row))
	for i, c := range row {
		text := Visible(c.Text)
		padding := strings.Repeat(" ", max(g.widths[i]-displaywidth.String(text), 0))
		cells[i] = text + padding
		if g.right[i] {
			cells[i] = padding + text
		}
	}
	return strings.TrimRight(strings.Join(cells, gutter), " ")
}

func (g grid) rule() string {
	cells := make([]string, len(g.widths))
	for i, width := range g.widths {
		cells[i] = strings.Repeat("─", width)
	}
	return strings.Join(cells, gutter)
}
