package reload_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/keep/reload"
)

func TestScopesThatExcludeEachOther(t *testing.T) {
	scope := func(filters string) (s reload.Scope) {
		for filter := range strings.FieldsSeq(filters) {
			s.Filters += filter + "\n"
		}
		return s
	}
	for _, c := range []struct {
		a, b     string
		excludes bool
	}{
		{"till=1", "till=2", true},
		{"till=1", "till!=1", true},
		{"item~cone", "item!~cone", true},
		{"till=1 till=2", "till=3 group=ice", true},
		{"till=1 till=2", "till=2 till=3", false},
		{"till=1 till=2", "till!=1", false},
		{"till=1", "group=ice", false},
		{"item!=cone", "item!=water", false},
		{"item~cone", "item~tub", false},
		{"item=cone item~tub", "item=big-tub", false},
		{"", "till=1", false},
	} {
		if a, b := scope(c.a), scope(c.b); a.Excludes(b) != c.excludes || b.Excludes(a) != c.excludes {
			t.Errorf("%q and %q: want Excludes to be %v", c.a, c.b, c.excludes)
		}
	}
	march, april := reload.Scope{Sheet: "march"}, reload.Scope{Sheet: "april"}
	if !march.Excludes(april) || march.Excludes(reload.Scope{}) || !march.SameScope(reload.Scope{}) {
		t.Error("two sheets exclude each other, and no sheet is the only one that fits")
	}
}
