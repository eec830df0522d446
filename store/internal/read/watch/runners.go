package watch

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
)

var (
	runnerHeaders = language.About("runner")
	titleWords    = language.About("title words")
)

// A word of titles does not make a column one of titles, since Sally Ride and Shane Long are people.
const (
	// shortestOneWordTitle is how many bytes make a single such word a whole title, as Morgenlauf is.
	shortestOneWordTitle = 9
	// A whole title is evidence only if one value in titleRarity has a word of titles. A club may have a stray one.
	titleRarity = 10
	// fewestLikeTitles is how many values must have such a word if none is a whole title. Two may be surnames.
	fewestLikeTitles = 3
)

// WhyNoRunner says why a column cannot name people, or returns "".
func WhyNoRunner(table *columns.Table, column int) string {
	header := table.Header[column]
	isNamedForRunners := language.Fold(header) == "runner" || runnerHeaders.Has(header)
	if isNamedForRunners || !areTitles(table.Values(column), isStravaFeed(table)) {
		return ""
	}
	return "holds the titles of activities"
}

// areTitles reports whether a column's values are titles such as Morning Run.
// isOnePersons is set if the other headers show that all the workouts are one runner's.
func areTitles(values [][]byte, isOnePersons bool) bool {
	distinct := map[string]bool{}
	for _, value := range values {
		distinct[string(value)] = true
	}
	likeTitles := 0
	hasWholeTitle := false
	for value := range distinct {
		if slices.ContainsFunc(cell.Words(value), titleWords.Has) {
			likeTitles++
		}
		if isWholeTitle(value) {
			hasWholeTitle = true
		}
	}
	someAreWholeTitles := hasWholeTitle && likeTitles*titleRarity >= len(distinct)
	mostAreLikeTitles := likeTitles >= fewestLikeTitles && isMost(likeTitles, len(distinct))
	varyForOnePerson := isOnePersons && isMost(len(distinct), len(values))
	return someAreWholeTitles || mostAreLikeTitles || varyForOnePerson
}

// isWholeTitle reports whether a text has nothing but words of titles, and is too long to be a name by chance.
func isWholeTitle(text string) bool {
	words := cell.Words(text)
	for _, word := range words {
		if !titleWords.Has(word) {
			return false
		}
	}
	if len(words) == 1 {
		return len(text) >= shortestOneWordTitle
	}
	return len(words) > 1
}

// isMost reports whether a part is over half of a whole.
func isMost(part, whole int) bool { return 2*part > whole }
