package read_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

func TestRemediesForBadRows(t *testing.T) {
	const good, noKiosk, noFlavor, badDate, badCount = "k,a,1,\n", ",a,1,\n", "k,,1,\n", "k,a,1,soon\n", "k,a,ten,\n"
	times := strings.Repeat
	for _, c := range []struct {
		name, rows string
		// first is part of the first hint.
		first      string
		offersSkip bool
	}{
		{"a slip", times(good, 20) + badCount, "mend them", true},

		{"one blank in two", good + noKiosk, "--fill kiosk", false},
		{"one blank in ten", times(good, 9) + noKiosk, "--fill kiosk", false},
		{"one blank in eleven", times(good, 10) + noKiosk, "--fill kiosk", true},
		{"one blank in many", times(good, 20) + noKiosk, "--fill kiosk", true},
		{"two blanks in many", times(good, 40) + times(noKiosk, 2), "--fill kiosk", true},
		{"three blanks in many", times(good, 40) + times(noKiosk, 3), "--fill kiosk", false},
		{"nothing to fill from", times(noKiosk, 2), "--set kiosk=NAME", false},

		{"two with no flavor", times(good, 20) + times(noFlavor, 2) + "k,a,7,\n", "mend them", true},
		{"three with no flavor", times(good, 20) + times(noFlavor, 3) + "k,a,7,\n", "--where 'flavor!='", true},

		{"two bad and no good", times("k,a,,\n", 2), "mend them", true},
		{"three bad and no good", times("k,a,,\n", 3), "--map", false},

		{"two unreadable", good + times(badDate, 2), "mend them", true},
		{"three unreadable in fifteen", times(good, 12) + times(badDate, 3), "--map date=", false},
		{"three unreadable in sixteen", times(good, 13) + times(badDate, 3), "mend them", true},
		{"many unreadable", times(good, 20) + times(badDate, 9), "--map date=", false},
	} {
		f := readtest.Read(t, tables.Sales, dated+c.rows, read.Options{})
		hints := problem.Problem{Remedies: f.BadRemedies}.Hints(problem.CommandLine)
		offersSkip := strings.Contains(strings.Join(hints, "\n"), "--skip-bad")
		if !strings.Contains(hints[0], c.first) || offersSkip != c.offersSkip {
			t.Errorf("%s: got %q, want %q first, and --skip-bad to be %v", c.name, hints, c.first, c.offersSkip)
		}
	}
}

func TestTwentyBadRowsAreListed(t *testing.T) {
	f := readtest.Read(t, tables.Sales, sales+strings.Repeat("k,a,x\n", 21), read.Options{})
	if len(f.Bad) != 20 || f.BadCount != 21 {
		t.Errorf("listed %d of %d", len(f.Bad), f.BadCount)
	}
}
