package names

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
)

func TestSimilarNames(t *testing.T) {
	tail := strings.Repeat("z", 36)
	for _, c := range []struct {
		kind, a, b string
		alike      bool
	}{
		{"flavor", "Choc", "Chocolate", true},
		{"flavor", "Choc.", "Chocolate", true},
		{"flavor", "Vanila", "Vanilla", true},
		{"flavor", "Pistachio", "Pistahcio", true},
		{"flavor", "Mint-chip", "Mint chip", true},
		{"flavor", "Crème brûlée", "Creme brulee", true},
		{"flavor", "Cho", "Chocolate", false},
		{"flavor", "Stracciatell", "Stracciatellissima", true},
		{"flavor", "Stracciatelli", "Stracciatellissima", false},
		{"flavor", "Mngo", "Mango", true},
		{"flavor", "Lme", "Lime", false},
		{"flavor", "Banena", "Banana", true},
		{"flavor", "Mungo", "Mango", false},
		{"flavor", "ac" + tail, "abc" + tail, true},
		{"flavor", "acd" + tail, "abcd" + tail, false},
		{"flavor", "Lime", "Mint", false},
		{"flavor", "Mint", "Mint chip", false},
		{"runner", "A. Lee", "Ada Lee", true},
		{"runner", "Lee, Ada", "Ada Lee", true},
		{"runner", "Ada Lee", "Ann Lee", false},
		{"kiosk", "Kiosk 1", "Kiosk 2", false},
		{"kiosk", "Kiosk 1", "Kiosk 12", false},
		{"kiosk", "Stand A", "Stand B", false},
		{"kiosk", "Park", "Pier", false},
		{"page", "/news", "/News/index.html", true},
		{"page", "/news/1", "/news/2", false},
	} {
		names := []api.Name{{Name: c.a}, {Name: c.b}}
		findSimilar(c.kind, names)
		if (names[0].Similar == c.b) != c.alike || (names[1].Similar == c.a) != c.alike {
			t.Errorf("got %+v, want alike to be %t", names, c.alike)
		}
	}
}

func TestSimilarIsTheMostUsedThatNoRuleHasSettled(t *testing.T) {
	names := []api.Name{
		{Name: "Choc", CountsAs: "Chocolate"},
		{Name: "Chocolate", Rows: 9},
		{Name: "Chocs", Rows: 1},
		{Name: "Choco", Rows: 2},
		{Name: "Chocolat", Rows: 50, Excluded: true},
	}
	findSimilar("flavor", names)
	if names[0].Similar != "Choco" || names[4].Similar != "" {
		t.Errorf("got %+v, want Choc to be like Choco, and Chocolat like none", names)
	}
}

func TestOnlyTheFirstFiftyNamesWithAVariantAreLookedAt(t *testing.T) {
	for place, want := range map[int]string{50: "/NEWS", 51: "/News"} {
		names := []api.Name{{Name: "/news"}}
		for len(names) < place-1 {
			names = append(names, api.Name{Name: "/News"})
		}
		names = append(names, api.Name{Name: "/NEWS", Rows: 9})
		findSimilar("page", names)
		if got := names[0].Similar; got != want {
			t.Errorf("with the most used in place %d, got %s, want %s", place, got, want)
		}
	}
}
