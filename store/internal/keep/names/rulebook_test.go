package names

import (
	"errors"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/problem"
)

// rulesOf reads aliases, as NAME>TARGET, and exclusions, with commas between.
func rulesOf(kind, text string) (rules []api.Rule) {
	for item := range strings.SplitSeq(text, ", ") {
		name, target, _ := strings.Cut(item, ">")
		rules = append(rules, api.Rule{Kind: kind, Name: name, CountsAs: target})
	}
	return rules
}

func TestWhatANameCountsAs(t *testing.T) {
	for _, c := range []struct{ why, kind, rules, name, want string }{
		{"case and spacing do not matter", "flavor", "МЯТА  лёд>Mint", "мята Лёд", "Mint"},
		{"but they do in a page", "page", "/A>/b", "/a", "/a"},
		{"a chain", "flavor", "b>c, a>B, c>d", "a", "d"},
		{"a chain through a pattern", "flavor", "a>bx, b*>c", "a", "c"},
		{"a star matches nothing too", "flavor", "a*b>x", "ab", "x"},
		{"the ends of a pattern do not overlap", "flavor", "ab*ba>x", "aba", "aba"},
		{"only a star is special", "flavor", "[a]?*>x", "ab", "ab"},
		{"a plain name beats a pattern", "flavor", "choc*>x, choc>y", "choc", "y"},
		{"even one that excludes", "flavor", "choc*, choc>y", "choc", "y"},
		{"a longer pattern beats a shorter", "flavor", "c*>x, cho*>y, ch*>z", "choc", "y"},
		{"an exclusion beats an alias of the same name", "flavor", "a>b, a", "a", ""},
		{"a pattern matches its own target", "flavor", "choc*>Chocolate", "choc.", "Chocolate"},
		{"whose own alias still holds", "flavor", "choc*>Chocolate, chocolate>Cocoa", "choc.", "Cocoa"},
		{"an excluded target", "flavor", "a>b, b>c, c", "a", ""},
		{"an excluded target of its own pattern", "flavor", "choc*>Chocolate, *te", "choc.", ""},
		{"a target is spelt as first typed", "flavor", "a>New, b>NEW", "b", "New"},
	} {
		book, err := newRulebook(rulesOf(c.kind, c.rules))
		if err != nil {
			t.Fatalf("%s: %v", c.why, err)
		}
		got := c.name
		if r := book[c.kind].deciding(keyOf(c.kind, c.name)); r != nil {
			got = r.final
		}
		if got != c.want {
			t.Errorf("%s: under %s, %q counts as %q, want %q", c.why, c.rules, c.name, got, c.want)
		}
	}
}

func TestCirclesAreRefused(t *testing.T) {
	for rules, circle := range map[string]string{
		"a>A":                             "a → A",
		"a>b, b>a":                        "a → b → a",
		"a>b, b>c, c>a":                   "a → b → c → a",
		"x>a, a>b, b>a":                   "a → b → a",
		"a*>b, b*>a":                      "a* → b → a",
		"choc*>Chocolate, Chocolate>Choc": "Chocolate → Choc → Chocolate",
	} {
		_, err := newRulebook(rulesOf("flavor", rules))
		if !errors.Is(err, problem.ErrBadOption) || !strings.HasSuffix(err.Error(), "circle: "+circle) {
			t.Errorf("%s gives %v, want a bad option that shows %s", rules, err, circle)
		}
	}
}
