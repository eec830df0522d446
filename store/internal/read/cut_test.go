package read_test

import (
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestLastLineOfAGrowingFile(t *testing.T) {
	const whole = dated + "k,a,1,2026-03-01\n"
	for _, c := range []struct {
		name, text string
		isCut      bool
	}{
		{"whole", whole + "k,a,1,2026-03-01", false},
		{"fewer cells", whole + "k,a,1", true},
		{"as few as another", dated + "k,a,1\nk,a,1", false},
		{"before its date", whole + "k,a,1,", true},
		{"undated like another", dated + "k,a,1,\nk,a,1,", false},
		{"within its date", whole + "k,a,1,2026-0", true},
		{"bad further left", whole + "k,a,x,2026-03-01", false},
	} {
		if f := readtest.Read(t, tables.Sales, c.text, read.Options{MayGrow: true}); (f.CutEnd == 3) != c.isCut {
			t.Errorf("%s: got a cut on line %d", c.name, f.CutEnd)
		}
		if f := readtest.Read(t, tables.Sales, c.text, read.Options{}); f.CutEnd != 0 {
			t.Errorf("%s: a file that cannot grow is cut on line %d", c.name, f.CutEnd)
		}
	}
}
