package cell_test

import (
	"fmt"
	"testing"

	"github.com/tally/tally/store/internal/cell"
)

func TestAMemoHoldsALargeSiteAndThenForgets(t *testing.T) {
	address := func(page int) []byte { return fmt.Appendf(nil, "/news/2026/story-%08d/", page) }
	for pages, want := range map[int]bool{100_000: true, 110_000: false} {
		var memo cell.Memo[int]
		for page := range pages {
			memo.Put(address(page), page)
		}
		if _, remembers := memo.Get(address(0)); remembers != want {
			t.Errorf("after %d pages it has the first: %v, want %v", pages, remembers, want)
		}
	}
}
