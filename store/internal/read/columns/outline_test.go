package columns

import "testing"

func TestAlternativesWithOneHeaderAreNamedOnce(t *testing.T) {
	outline := Outline{Origins: []string{`#9 "Moving Time", else #5 "Elapsed Time", else #8 "Elapsed Time"`}}
	if got, want := outline.InShort(0), "Moving Time, else Elapsed Time"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
