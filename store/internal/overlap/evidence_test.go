package overlap

import (
	"strconv"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// day returns one day's records. Each word is a letter for its values, then
// perhaps @ and minutes past nine, and # and a receipt number.
func day(words string) (rs records) {
	for i, word := range strings.Fields(words) {
		word, receipt, _ := strings.Cut(word, "#")
		word, minutes, timed := strings.Cut(word, "@")
		r := stage.NewRecord(1, uint64(word[0]), 1, cell.ISODay([]byte("2026-03-01")))
		id, _ := strconv.Atoi(receipt)
		r.At, r.ID = int64(i), uint32(id)
		if m, _ := strconv.Atoi(minutes); timed {
			r.Second = int32(9*3600 + 60*m)
		}
		r.Hash = r.Value + uint64(r.Second)<<32 + uint64(r.ID)
		rs = append(rs, r)
	}
	return rs
}

func TestStrengthOfEvidence(t *testing.T) {
	for _, c := range []struct {
		name, ours, theirs string
		kin                bool
		want               strength
	}{
		{"nothing in common", "a b", "c d", false, none},
		{"one equal value among others", "a b c", "d a e", false, none},
		{"one equal row each", "a", "a", false, weak},
		{"a short run from one into the other", "c d e f", "a b c d e", false, likely},
		{"a long run", "x a b c d e f g h", "a b c d e f g h y", false, strong},
		{"the same values in another order", "h g f e d c b a", "a b c d e f g h", false, strong},
		{"a correction at another path", "a x c", "a b c", false, none},
		{"a correction at the same path", "a x c", "a b c", true, likely},
		{"one receipt", "b#2 c#3", "a#1 b#2", false, strong},
		{"equal values under other receipts", "a#4 b#5 c#6", "a#1 b#2 c#3", false, none},
		{"two counters that start at 1", "a#1 x#2 y#3", "a#1 b#2 c#3", false, none},
		{"half of the receipts agree", "a#1 x#2", "a#1 b#2", false, likely},
		{"a receipt corrected", "x@5#1", "a@5#1", false, strong},
		{"one receipt number at two times", "a@5#1", "a@90#1", false, none},
		{"one time of day", "b@7 c@9", "a@5 b@7", false, strong},
		{"equal values at other times", "a@1 b@2 c@3", "a@4 b@5 c@6", false, none},
		{"one minute shared by busy tills", "a@1 a@3 a@5 a@7 a@9", "a@2 a@4 a@5 a@6 a@8", false, none},
	} {
		if got := compare(day(c.ours), day(c.theirs), c.kin, false).strength(); got != c.want {
			t.Errorf("%s: strength %d, want %d", c.name, got, c.want)
		}
	}
}

func TestDifferenceKeepsTheOrderOfEqualRows(t *testing.T) {
	_, gone := difference(day("x b a"), day("a b a"))
	if len(gone) != 1 || gone[0].At != 0 {
		t.Errorf("%v are gone, want the first row alone", gone)
	}
}

func TestRowsBeforeAWindow(t *testing.T) {
	for _, c := range []struct {
		name, ordered, unplaced, window string
		mayHaveGrown                    bool
		want                            string
	}{
		{"the whole day", "a b c", "", "a b c", false, ""},
		{"the end of the day", "a b c", "", "c", false, "ab"},
		{"the first row corrected", "a b c", "", "x b c", false, ""},
		{"the first row corrected to match the second", "a b c", "", "b b c", false, ""},
		{"a row voided that equals the first", "a b a c", "", "a b c", false, ""},
		{"the end of the day, corrected", "a b c d e", "", "c d x", false, "ab"},
		{"the end of a day that has grown", "a b c", "", "b c d e", true, "a"},
		{"sorted another way", "b c a", "", "a b c", true, ""},
		{"the whole day, after a correction", "b c", "x", "x b c", false, ""},
		{"a correction from before the window", "b c", "x", "c", false, "bx"},
		{"a correction corrected again", "b c", "x", "y b c", false, ""},
		{"later receipts", "a#1 b#2", "", "b#3", true, "ab"},
		{"later times", "a@1 b@2", "", "b@3", false, "ab"},
		{"a minute cut in two", "a@1 b@2 c@2", "", "c@2 d@3", false, "ab"},
		{"a time corrected", "a@1#1 b@5#2", "", "a@2#1 b@5#2", false, ""},
		{"rows of format 5, and a correction", "a b", "b@7", "b@7", false, "ab"},
	} {
		all, n := day(c.ordered+" "+c.unplaced), len(day(c.ordered))
		d := firstDay{ordered: all[:n], unplaced: all[n:], window: day(c.window), mayHaveGrown: c.mayHaveGrown}
		d.start = d.window[0].Second
		earlier, _ := d.split()
		got, words := "", strings.Fields(c.ordered+" "+c.unplaced)
		for _, r := range earlier {
			got += words[r.At][:1]
		}
		if got != c.want {
			t.Errorf("%s: %q come before the window, want %q", c.name, got, c.want)
		}
	}
}
