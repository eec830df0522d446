package names

import (
	"slices"
	"testing"

	"github.com/tally/tally/store/api"
)

// flavors returns spellings with one row each, under rules as rulesOf reads them.
func flavors(t *testing.T, rules string, texts ...string) *Spellings {
	book, err := newRulebook(rulesOf(Flavor, rules))
	if err != nil {
		t.Fatal(err)
	}
	var all []Spelling
	for _, text := range texts {
		all = append(all, Spelling{Text: text, Key: keyOf(Flavor, text), Rows: 1, Listed: true})
	}
	return newSpellings(Flavor, all, book[Flavor])
}

func TestWhichSpellingIsPrinted(t *testing.T) {
	spelling := func(text string, place int, isLoaded bool) Spelling {
		return Spelling{Text: text, Key: "mint", placeInList: place, isLoaded: isLoaded}
	}
	for why, pair := range map[string][]Spelling{
		"the earlier in the list": {spelling("MINT", 1, true), spelling("Mint", 0, false)},
		"one that is listed":      {spelling("MINT", afterAllPlaces, true), spelling("Mint", 7, false)},
		"one that was loaded":     {spelling("MINT", afterAllPlaces, false), spelling("Mint", afterAllPlaces, true)},
		"the first in order":      {spelling("mint", afterAllPlaces, false), spelling("Mint", afterAllPlaces, false)},
	} {
		other := pair[0].Text
		if got := newSpellings(Flavor, pair, ruleset{}).CountsAs(other); got != "Mint" {
			t.Errorf("%s: got %s", why, got)
		}
	}
}

func TestSpellingsUnderRules(t *testing.T) {
	s := flavors(t, "choc>CHOCOLATE, cone", "Chocolate", "Choc", "Cone", "Mint", "mint")
	want := []api.Name{
		{Name: "Choc", Rows: 1, CountsAs: "Chocolate"},
		{Name: "Chocolate", Rows: 1},
		{Name: "Cone", Rows: 1, Excluded: true},
		{Name: "Mint", Rows: 2},
	}
	if got := s.names(); !slices.Equal(got, want) {
		t.Errorf("the names are %+v, want %+v", got, want)
	}
	if got := s.CountingAs([]string{"Chocolate", "Cone", ""}); !slices.Equal(got, []string{"Choc", "Chocolate"}) {
		t.Errorf("%q count as Chocolate or Cone", got)
	}
	if got := s.Listed(nil); len(got) != 2 || got[0].Text != "Chocolate" || got[1].Text != "Mint" {
		t.Errorf("a ranking holds %+v", got)
	}
}

func TestWhichRulesMatchNothing(t *testing.T) {
	s := flavors(t, "van*>Vanilla, fig>Fruit", "Mint")
	for name, wantWarning := range map[string]bool{
		"MINT": false, "mi*": false, "fruit": false, "fr*": false,
		"Lime": true, "li*": true, "van*": true,
	} {
		if warnings := warnOfUnmatchedNames(s, []string{name}); (len(warnings) == 1) != wantWarning {
			t.Errorf("%s gives %v", name, warnings)
		}
	}
}

func TestFiveUnknownNamesGetAHint(t *testing.T) {
	s := flavors(t, "cone", "Lime", "Mint")
	warnings := warnOfUnmatchedNames(s, []string{"a", "b", "c", "d", "Mit", "Lim"})
	if warnings[4].Hint != `the nearest is "Mint"` || warnings[5].Hint != "" {
		t.Errorf("got %#v", warnings[4:])
	}
}

func TestNotIgnored(t *testing.T) {
	for item, want := range map[string]string{
		"!":        "",
		"The":      "NOT (first IN ('the') OR second IN ('the'))",
		"it’s":     "NOT (first IN ('it''s', 'it’s') OR second IN ('it''s', 'it’s'))",
		"open day": "NOT ((first, second) IN (VALUES ('open', 'day')))",
		"día*":     "NOT (substr(first, 1, 3) IN ('día') OR substr(second, 1, 3) IN ('día'))",
		"*ing":     "NOT (substr(first, -3) IN ('ing') OR substr(second, -3) IN ('ing'))",
		"*a?*":     "NOT (first GLOB '*a[?]*' OR second GLOB '*a[?]*')",
	} {
		if got := NotIgnored([]string{item}); got != want {
			t.Errorf("%s: got %s, want %s", item, got, want)
		}
	}
}
