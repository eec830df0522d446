package catalogue

import "testing"

func TestSimilarNames(t *testing.T) {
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
		names := []Name{{Name: c.a}, {Name: c.b}}
		findSimilar(c.kind, names)
		if (names[0].Similar == c.b) != c.alike || (names[1].Similar == c.a) != c.alike {
			t.Errorf("got %+v, want alike to be %t", names, c.alike)
		}
	}
}

func TestSimilarIsTheMostUsedThatNoRuleHasSettled(t *testing.T) {
	names := []Name{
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
