package web_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

// Only its last line shows each table to be an access log, and so only if the sample reaches that line.
func TestHowFarTheSampleReaches(t *testing.T) {
	const (
		answered = "/a,200,app\n"
		refused  = "/a,400,app\n"
	)
	// With the overhead of its three cells, this takes a sixty-fourth of the sample's 4 MiB.
	long := "/a,200," + strings.Repeat("x", 64<<10-3*32-len("/a,200,")) + "\n"
	for _, c := range []struct {
		name, above, lastStatus string
		isLog                   bool
	}{
		{"199 answered", strings.Repeat(answered, 199), "200", true},
		{"200 answered", strings.Repeat(answered, 200), "200", false},
		{"9 refused", strings.Repeat(refused, 9), "400", true},
		{"10 refused", strings.Repeat(refused, 10), "400", false},
		{"399 is no refusal", strings.Repeat(refused, 10), "399", true},
		{"a byte under 4 MiB", strings.Repeat(long, 63) + strings.Replace(long, "x", "", 1), "200", true},
		{"4 MiB", strings.Repeat(long, 64), "200", false},
	} {
		text := "url,status,agent\n" + c.above + "/b," + c.lastStatus + ",Mozilla/5.0\n"
		if f := readtest.Read(t, tables.Visits, text, read.Options{}); f.IsAccessLog != c.isLog {
			t.Errorf("%s: taken for an access log: %v", c.name, f.IsAccessLog)
		}
	}
}
