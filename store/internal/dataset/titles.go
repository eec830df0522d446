package dataset

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/language"
)

var (
	titleWords  = language.About(language.TitleWords)
	feedHeaders = language.About(language.FeedHeaders)
)

// activityTitles tells a Name column that names activities from one that names
// people. One word proves little, since Sally Ride and Shane Long are people.
func activityTitles(s columns.Sample, column int) string {
	values := s.Values(column)
	seen, suggestive, plain := map[string]bool{}, 0, 0
	for _, value := range values {
		if seen[string(value)] {
			continue
		}
		seen[string(value)] = true
		words := cell.Words(string(value))
		known := len(words) - len(slices.DeleteFunc(slices.Clone(words), titleWords.Has))
		if known > 0 {
			suggestive++
		}
		// A long word is a whole title, as Morgenlauf is.
		if known == len(words) && (known > 1 || known == 1 && len(value) > 8) {
			plain++
		}
	}
	isFeed := slices.ContainsFunc(s.Header, feedHeaders.Has)
	if plain > 0 && suggestive*10 >= len(seen) || suggestive > 2 && suggestive*2 > len(seen) || isFeed && len(seen)*2 > len(values) {
		return "the titles of activities"
	}
	return ""
}
