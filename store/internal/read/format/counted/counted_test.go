package counted_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
)

func TestLinesAreSplitAtSpacesAndTabs(t *testing.T) {
	got := formattest.Table(t, "2 1\n\n a \tb,c\u00a0d \n", input.Options{})
	if want := "2|1\na|b,c\u00a0d"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOverlongLineRefusesTheFile(t *testing.T) {
	got := formattest.Refusal(t, "1\n"+strings.Repeat("x", record.MaxBytes+1), input.Options{})
	if got != record.TooLongCause {
		t.Errorf("got %q", got)
	}
}
