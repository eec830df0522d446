package peek_test

import (
	"testing"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

func recordOf(cells ...string) *record.Record {
	r := &record.Record{Line: 2}
	for _, c := range cells {
		r.Cells = append(r.Cells, []byte(c))
	}
	return r
}

func TestCounts(t *testing.T) {
	for _, c := range []struct {
		first, second string
		want          int64
		hasAny        bool
	}{
		{"2", "3", 5000, true},
		{"-1.25", "", -1250, true},
		{"many", "", 0, false},
		{"999999999", "1000000000", 1_999_999_999_000, true},
		{"999999999999999", "", 1 << 58, true},
		{"-999999999999999", "", -1 << 58, true},
	} {
		amount := peek.Counts(&columns.Origin{Columns: []int{0, 1}}, new(notation.Numbers))
		got, hasAny := amount(recordOf(c.first, c.second))
		if got != c.want || hasAny != c.hasAny {
			t.Errorf("%q and %q: got %d, %v; want %d, %v", c.first, c.second, got, hasAny, c.want, c.hasAny)
		}
	}
}

func TestFormulaWithNoResultIsBeyondAnySum(t *testing.T) {
	r := recordOf()
	r.Set(0, []byte("#REF!"), record.NoValue)
	got, ok := peek.Counts(&columns.Origin{Columns: []int{0}}, new(notation.Numbers))(r)
	if got != peek.BeyondAnySum || !ok {
		t.Errorf("got %d, %v", got, ok)
	}
}

func TestPeekingIsNoEvidence(t *testing.T) {
	var numbers notation.Numbers
	amount := peek.Counts(&columns.Origin{Columns: []int{0}}, &numbers)
	amount(recordOf("1,5"))
	amount(recordOf("1,200"))
	if numbers != (notation.Numbers{}) {
		t.Errorf("peeking left %+v", numbers)
	}
}
