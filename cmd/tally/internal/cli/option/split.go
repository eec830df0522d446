package option

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// SplitKinds lists the kinds of name for which an output may have a file each.
var SplitKinds = []string{"kiosk", "flavor", "runner", "type"}

// SplitWords lists all that may stand between braces in an output's path.
var SplitWords = slices.Concat(SplitKinds, store.CalendarUnits())

var inBraces = regexp.MustCompile(`\{([^{}/]*)\}`)

// Split is what the words in braces in an output's path ask for: a file for each name, each period, or both.
type Split struct {
	// Kinds are some of SplitKinds. Units are some of store.CalendarUnits, with the shortest first.
	Kinds, Units []string
}

// SplitOf reads the braces in an output's path. It fails if they hold an unknown word.
func SplitOf(path string) (Split, error) {
	for _, match := range inBraces.FindAllStringSubmatch(path, -1) {
		if !slices.Contains(SplitWords, match[1]) {
			hint := "there can be a file for each {" + strings.Join(SplitWords, "}, {") + "}"
			return Split{}, Bad("output", "does not take "+match[0], hint)
		}
	}
	return Split{Kinds: bracedIn(path, SplitKinds), Units: bracedIn(path, store.CalendarUnits())}, nil
}

func bracedIn(path string, words []string) (found []string) {
	for _, word := range words {
		if strings.Contains(path, "{"+word+"}") {
			found = append(found, word)
		}
	}
	return found
}

// Words returns the kinds and then the units. It returns nil for an output that is one file.
func (s Split) Words() []string { return slices.Concat(s.Kinds, s.Units) }

// FillBraces puts the text for each word in place of its braces. Braces within those texts stay as they are.
func FillBraces(path string, texts map[string]string) string {
	return inBraces.ReplaceAllStringFunc(path, func(braced string) string { return texts[strings.Trim(braced, "{}")] })
}
