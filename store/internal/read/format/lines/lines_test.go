package lines_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
)

// readLines returns the lines of a text, each after its number.
func readLines(t *testing.T, text string) []string {
	t.Helper()
	scanner := lines.NewScanner(content.Text{Bytes: content.Of(formattest.Section(text))})
	var got []string
	for {
		var r record.Record
		err := scanner.NextLine(&r)
		if errors.Is(err, io.EOF) {
			return got
		}
		if err != nil {
			t.Fatal(err)
		}
		line := fmt.Sprintf("%d:%.20s", r.Line, r.Raw)
		if r.Torn {
			line += " torn"
		}
		if r.Unended {
			line += " open"
		}
		got = append(got, line)
	}
}

func TestLines(t *testing.T) {
	longest := strings.Repeat("x", 1<<20)
	for _, c := range []struct{ name, text, want string }{
		{"any line end", "a\nb\r\nc\rd", "1:a, 2:b, 3:c, 4:d open"},
		{"blank lines", "\n \t\na\n\x1a", "3:a"},
		{"files joined with cat", "\ufeffa\n\ufeffb\n", "1:a, 2:b"},
		{"NULs", "a\x00\x00b\nc\n", "1:a torn, 1:b torn, 2:c"},
		{"a code fence", "```csv\na\n```\n", "2:a"},
		{"a fence with a 16th byte that is no letter", "```abcdefghijkl1\n", "1:```abcdefghijkl1"},
		{"a fence with such a 17th byte", "```abcdefghijklm1\n", ""},
		{"the longest line", longest + "\r\na\n", "1:xxxxxxxxxxxxxxxxxxxx, 2:a"},
		{"a longer line", longest + "x\r\na\n", "1:xxxxxxxxxxxxxxxxxxxx torn, 2:a"},
	} {
		if got := strings.Join(readLines(t, c.text), ", "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
