package show

import (
	"bufio"
	"math"
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// The longest bar of a table has between these many characters.
const (
	// With less room than leastBarRoom, bars would tell nothing, and are left out.
	leastBarRoom = 5
	// mostBarRoom keeps a usual ranking within 80 columns. It is also the room in a file or a pipe.
	mostBarRoom = 30
)

// partialBlocks holds the end of a bar for each number of eighths of a character.
var partialBlocks = [8]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}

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
	if s.showsEmptyText() {
		out.WriteString(Visible(s.Empty) + "\n")
		return nil
	}
	grid := newGrid(s.Columns, s.firstRows)
	out.WriteString(paint(bold, grid.line(textRow(s.Columns...))) + "\n")
	out.WriteString(paint(faint, grid.underline()) + "\n")

	bars := newBars(s.Chart, s.firstRows)
	room := roomForBars(displaywidth.String(grid.underline()), s.terminal)
	for row, isTotal := range s.markedRows {
		if isTotal {
			out.WriteString(paint(faint, grid.underline()) + "\n")
			out.WriteString(paint(bold, grid.line(row)) + "\n")
			continue
		}
		out.WriteString(grid.line(row))
		if bars != nil {
			out.WriteString(textBar(bars.shareOfLongest(row)*float64(room), s.terminal))
		}
		out.WriteString("\n")
	}
	return nil
}

// roomForBars returns the length of the longest bar, or 0 if the terminal is too narrow for bars.
func roomForBars(tableWidth int, terminal Terminal) int {
	if !terminal.Exists() {
		return mostBarRoom
	}
	// Some terminals wrap a line that reaches their last column.
	room := terminal.Width - 1 - tableWidth - len(gutter)
	if room < leastBarRoom {
		return 0
	}
	return min(room, mostBarRoom)
}

// textBar draws a length to the nearest eighth of a character. A negative one is shaded, in whole characters.
func textBar(length float64, terminal Terminal) string {
	if length == 0 {
		return ""
	}
	if length < 0 {
		return gutter + terminal.paint(red, strings.Repeat("░", int(math.Ceil(-length))))
	}
	eighths := max(int(math.Round(8*length)), 1)
	return gutter + terminal.paint(cyan, strings.Repeat("█", eighths/8)+partialBlocks[eighths%8])
}
