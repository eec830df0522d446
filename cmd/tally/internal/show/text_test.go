package show_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/cmd/tally/internal/show"
)

// linesOf returns a table without a title in the format "table": its header, its underline and its rows.
func linesOf(t *testing.T, table *show.Table, terminal show.Terminal) []string {
	t.Helper()
	return strings.Split(writtenTo(t, terminal, "table", table), "\n")
}

// onesAndThen returns a column of so many rows, all of which are 1 but the last.
func onesAndThen(rows int, last string) *show.Table {
	return columnOf(append(slices.Repeat([]show.Cell{number("1")}, rows-1), number(last))...)
}

func TestTheFirstThousandRowsDecideTheWidths(t *testing.T) {
	for rows, want := range map[int]string{1000: "───", 1001: "─"} {
		if got := linesOf(t, onesAndThen(rows, "100"), show.Terminal{})[1]; got != want {
			t.Errorf("with the widest value in row %d, the underline is %s", rows, got)
		}
	}
}

func TestTheFirstHundredThousandRowsDecideTheScale(t *testing.T) {
	for rows, want := range map[int]int{100_000: 15, 100_001: 30} {
		table := onesAndThen(rows, "2")
		table.Chart = &show.Chart{}
		if got := strings.Count(linesOf(t, table, show.Terminal{})[2], "█"); got != want {
			t.Errorf("with the largest value in row %d, the first bar is %d long", rows, got)
		}
	}
}

func TestAVeryLongValueRunsOver(t *testing.T) {
	for length, wantWidth := range map[int]int{119: 119, 120: 120, 121: 120} {
		value := strings.Repeat("x", length)
		lines := linesOf(t, columnOf(show.TextCell(value)), show.Terminal{})
		if width := strings.Count(lines[1], "─"); width != wantWidth || lines[2] != value {
			t.Errorf("a value of %d has a column of %d, and is shown as %s", length, width, lines[2])
		}
	}
}

func TestBarsFitTheTerminal(t *testing.T) {
	// The table, the gutter and the free last column take 4 of a terminal's width.
	for width, want := range map[int]int{0: 30, 8: 0, 9: 5, 33: 29, 34: 30, 35: 30} {
		table := columnOf(number("7"))
		table.Chart = &show.Chart{}
		if got := strings.Count(linesOf(t, table, show.Terminal{Width: width})[2], "█"); got != want {
			t.Errorf("in %d columns, the longest bar is %d long, want %d", width, got, want)
		}
	}
}
