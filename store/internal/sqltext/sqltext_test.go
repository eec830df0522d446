package sqltext_test

import (
	"slices"
	"testing"

	"github.com/tally/tally/store/internal/sqltext"
)

func TestOnlyCodeHoldsParametersAndSemicolons(t *testing.T) {
	const first = "-- :a;\nSELECT ':b;''', \":c;\", [:d;], e$f /* :g; */, :h, @i, :h"
	if got := sqltext.Parameters(first); !slices.Equal(got, []string{"h", "i"}) {
		t.Errorf("the parameters are %q", got)
	}
	for tail, wantMore := range map[string]bool{"": false, " ;; -- x": false, "; SELECT 2": true} {
		if got, more := sqltext.First(first + tail); got != first || more != wantMore {
			t.Errorf("with %q: %q, %v", tail, got, more)
		}
	}
}

func FuzzQuotedTextStaysText(f *testing.F) {
	f.Add("'; DROP TABLE sales; -- :x\n")
	f.Fuzz(func(t *testing.T, text string) {
		if first, _ := sqltext.First(text); sqltext.Fill(first, func(name string) string { return ":" + name }) == "" && first != "" {
			t.Errorf("filling lost %q", first)
		}
		query := "SELECT " + sqltext.Quote(text) + ", :last"
		if got, more := sqltext.First(query); got != query || more || !slices.Equal(sqltext.Parameters(query), []string{"last"}) {
			t.Errorf("%q escaped from %s", text, query)
		}
	})
}
