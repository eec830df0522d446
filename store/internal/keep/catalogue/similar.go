package catalogue

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/cell"
)

// findSimilar gives each name a likely other spelling, if one is among them
// that does not yet count as the same. Of several, it takes the most used.
func findSimilar(kind string, names []Name) {
	// Names that are alike share a form, so no name is compared with every other.
	forms, byForm := make([][]form, len(names)), map[string][]int{}
	for i, name := range names {
		if !name.Excluded {
			forms[i] = formsOf(kind, name.Name)
		}
		for _, f := range forms[i] {
			if len(byForm[f.text]) < 50 {
				byForm[f.text] = append(byForm[f.text], i)
			}
		}
	}
	for i := range names {
		best := -1
		for _, f := range forms[i] {
			for _, j := range byForm[f.text] {
				apart := cmp.Or(names[i].CountsAs, names[i].Name) != cmp.Or(names[j].CountsAs, names[j].Name)
				if apart && (f.whole || slices.Contains(forms[j], form{f.text, true})) && (best < 0 || names[j].Rows > names[best].Rows) {
					best = j
				}
			}
		}
		if best >= 0 {
			names[i].Similar = names[best].Name
		}
	}
}

// form is a way that a name might be written. Two are alike if their texts are, and one of them is whole.
type form struct {
	text  string
	whole bool
}

func formsOf(kind, name string) []form {
	if kind == pageKind {
		return []form{{strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), "index.html"), "/"), true}}
	}
	words := strings.FieldsFunc(plain(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return nil
	}
	letters := []rune(strings.Join(words, ""))
	forms := []form{{string(letters), true}, {strings.Join(slices.Sorted(slices.Values(words)), ""), true}}
	// A letter left out. In a long name, two that each lack one are alike too: a letter is wrong, or two are swapped.
	for i := 0; i < len(letters) && len(letters) > 4 && len(letters) < 40; i++ {
		if !unicode.IsDigit(letters[i]) {
			forms = append(forms, form{string(letters[:i]) + string(letters[i+1:]), len(letters) > 5 && len([]rune(words[len(words)-1])) > 1})
		}
	}
	// One word cut short: "Choc" for "Chocolate", or "A. Lee" for "Ada Lee".
	for i, word := range words {
		shortest, runes := 1, []rune(word)
		if len(words) == 1 {
			shortest = 4
		}
		for n := shortest; n < min(len(runes), 12) && !unicode.IsDigit(runes[n]); n++ {
			forms = append(forms, form{strings.Join(words[:i], "") + string(runes[:n]) + strings.Join(words[i+1:], ""), false})
		}
	}
	return forms
}

// plain returns a name in lower case, without accents.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(cell.Key(name)))
}
