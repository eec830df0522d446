package names

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
)

// variant is a way in which a name might be written: without punctuation, with a letter left out, and so on. Two
// names are alike if they have a variant with the same text, and it is strong for at least one of them.
type variant struct {
	text string
	// isStrong is set if the text still stands for the name. "Choc" is a weak variant of both Chocolate and Chocs,
	// which does not make those two alike.
	isStrong bool
}

const (
	// mostPerVariant is how many names with one variant are looked at, so that the work is not quadratic.
	mostPerVariant = 50
	// shortestWithMissingLetter is the shortest name that is like itself without a letter. In a shorter one, that is
	// as likely to be another name.
	shortestWithMissingLetter = 5
	// shortestWithWrongLetter is the same for a wrong letter, or two that are swapped.
	shortestWithWrongLetter = 6
	// longestWithTypo bounds the variants of a name, which has one for each letter.
	longestWithTypo = 39
	// shortestAbbreviation is for a name of one word. Beside other words, an initial will do.
	shortestAbbreviation = 4
	// longestAbbreviation bounds the variants of a word. Nobody shortens one to more letters than this.
	longestAbbreviation = 11
)

// findSimilar gives each name a likely other spelling, if one is among them that does not yet count as the same. Of
// several, it takes the most used.
func findSimilar(kind string, names []api.Name) {
	index := newVariantIndex(kind, names)
	for i := range names {
		if best := index.mostUsedAlike(i); best != nil {
			names[i].Similar = best.Name
		}
	}
}

// variantIndex finds the names that share a variant, so that no name is compared with every other.
type variantIndex struct {
	names []api.Name
	// variants holds those of each name. An excluded name has none.
	variants [][]variant
	// byText holds the indexes of the names that have a variant.
	byText map[string][]int
}

func newVariantIndex(kind string, names []api.Name) variantIndex {
	x := variantIndex{names: names, variants: make([][]variant, len(names)), byText: map[string][]int{}}
	for i, name := range names {
		if name.Excluded {
			continue
		}
		x.variants[i] = variantsOf(kind, name.Name)
		for _, v := range x.variants[i] {
			if len(x.byText[v.text]) < mostPerVariant {
				x.byText[v.text] = append(x.byText[v.text], i)
			}
		}
	}
	return x
}

// mostUsedAlike returns the most used name that is like the one at an index and counts as another, or nil.
func (x variantIndex) mostUsedAlike(i int) (best *api.Name) {
	for _, v := range x.variants[i] {
		for _, j := range x.byText[v.text] {
			other := &x.names[j]
			if countsAs(other) == countsAs(&x.names[i]) {
				continue
			}
			isAlike := v.isStrong || slices.Contains(x.variants[j], variant{text: v.text, isStrong: true})
			isMoreUsed := best == nil || other.Rows > best.Rows
			if isAlike && isMoreUsed {
				best = other
			}
		}
	}
	return best
}

func countsAs(name *api.Name) string { return cmp.Or(name.CountsAs, name.Name) }

func variantsOf(kind, name string) []variant {
	if kind == Page {
		folder := strings.TrimSuffix(strings.ToLower(name), "index.html")
		return []variant{{text: strings.TrimSuffix(folder, "/"), isStrong: true}}
	}
	words := plainWords(name)
	if len(words) == 0 {
		return nil
	}
	// Sorting the words makes "Lee, Ada" like "Ada Lee".
	sorted := slices.Sorted(slices.Values(words))
	whole := []variant{
		{text: strings.Join(words, ""), isStrong: true},
		{text: strings.Join(sorted, ""), isStrong: true},
	}
	return slices.Concat(whole, withALetterLeftOut(words), withAWordCutShort(words))
}

// withALetterLeftOut returns the variants that find a typo. If they are strong, two names that each lack a letter are
// alike too, which is how a wrong letter or a swap is found. A digit is never left out: Kiosk 12 is not Kiosk 1.
func withALetterLeftOut(words []string) (variants []variant) {
	letters := []rune(strings.Join(words, ""))
	if len(letters) < shortestWithMissingLetter || len(letters) > longestWithTypo {
		return nil
	}
	// Stand A is not Stand B.
	endsInInitial := len([]rune(words[len(words)-1])) == 1
	isStrong := len(letters) >= shortestWithWrongLetter && !endsInInitial
	for i, letter := range letters {
		if !unicode.IsDigit(letter) {
			variants = append(variants, variant{text: string(letters[:i]) + string(letters[i+1:]), isStrong: isStrong})
		}
	}
	return variants
}

// withAWordCutShort returns the variants that find "Choc" for "Chocolate", or "A. Lee" for "Ada Lee".
func withAWordCutShort(words []string) (variants []variant) {
	shortest := 1
	if len(words) == 1 {
		shortest = shortestAbbreviation
	}
	for i, word := range words {
		before := strings.Join(words[:i], "")
		after := strings.Join(words[i+1:], "")
		letters := []rune(word)
		longest := min(len(letters)-1, longestAbbreviation)
		for length := shortest; length <= longest; length++ {
			if unicode.IsDigit(letters[length]) {
				break
			}
			variants = append(variants, variant{text: before + string(letters[:length]) + after})
		}
	}
	return variants
}

// plainWords returns the words of a name in lower case, without accents or punctuation.
func plainWords(name string) []string {
	dropAccent := func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}
	plain := strings.Map(dropAccent, norm.NFD.String(cell.Key(name)))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
