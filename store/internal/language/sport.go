package language

import (
	"strings"
	"sync"
	"unicode"
)

// sports gives the sport of each spelling, by its Fold. A sport's name is that of its topic.
var sports = sync.OnceValue(func() map[string]string {
	bySpelling := map[string]string{}
	for _, sport := range []string{
		"run", "trail run", "track run", "treadmill run", "ride", "mountain ride", "gravel ride", "virtual ride", "walk", "hike",
		"swim", "pool swim", "open water swim", "row", "nordic ski", "alpine ski", "strength", "yoga",
	} {
		for _, spelling := range Written(sport) {
			bySpelling[Fold(spelling)] = sport
		}
	}
	return bySpelling
})

// Sport returns the common sport that a type names, such as "run" for Running, Laufen
// and HKWorkoutActivityTypeRunning, or else "". Trail, track and treadmill runs are sports of their own.
func Sport(name string) string {
	return sports()[strings.TrimPrefix(Fold(name), "hkworkoutactivitytype")]
}

// SportInTitle returns the words of a title that name a sport: "Trail Run" for "Morning Trail Run".
// It returns "" if the title names none, or several.
func SportInTitle(title string) (found string) {
	const longest = 5 // words in a sport's name
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	for start := 0; start < len(words); start++ {
		for end := min(start+longest, len(words)); end > start; end-- {
			name := strings.Join(words[start:end], " ")
			if Sport(name) == "" {
				continue
			}
			if found != "" && Sport(found) != Sport(name) {
				return ""
			}
			found, start = name, end-1
			break
		}
	}
	return found
}
