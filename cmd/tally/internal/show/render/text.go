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
func writeText(out *bufio.Writer, s *stream) error {
	paint := s.terminal.paint
	if s.Title != "" {
		out.WriteString(paint(bold, Visible(s.Title)) + "\n")
		for _, note := range s.Notes {
			out.WriteString(paint(faint, Visible(note)) + "\n")
		}
		out.WriteString("\n")
	}
	if s.first == nil && s.Empty != "" {
		out.WriteString(Visible(s.Empty) + "\n")
		return nil
	}
	g := newGrid(s.Columns, s.first)
	out.WriteString(paint(bold, g.line(textRow(s.Columns...))) + "\n")
	out.WriteString(paint(faint, g.rule()) + "\n")
	b, room := newBars(s.Chart, s.first), roomForBars(g, s.terminal)
	for row := range s.all {
		out.WriteString(g.line(row))
		if b != nil {
			out.WriteString(bar(b.share(row)*room, s.terminal))
		}
		out.WriteString("\n")
	}
	return nil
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
