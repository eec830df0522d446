package language

import (
	"strings"
	"sync"
	"unicode"
)

// sports lists the common sports. Each is also the topic that holds its spellings.
var sports = []string{
	"run", "trail run", "track run", "treadmill run",
	"ride", "mountain ride", "gravel ride", "virtual ride",
	"walk", "hike",
	"swim", "pool swim", "open water swim",
	"row", "nordic ski", "alpine ski", "strength", "yoga",
}

// sportBySpelling gives the sport of each folded spelling.
var sportBySpelling = sync.OnceValue(func() map[string]string {
	bySpelling := map[string]string{}
	for _, sport := range sports {
		for _, spelling := range Written(sport) {
			bySpelling[Fold(spelling)] = sport
		}
	}
	return bySpelling
})

// applePrefix is what Apple Health puts before every type, folded.
const applePrefix = "hkworkoutactivitytype"

// Sport returns the common sport that a type names, or "". It is "run" for Running, Laufen and
// HKWorkoutActivityTypeRunning. Trail, track and treadmill runs are sports of their own.
func Sport(name string) string {
	return sportBySpelling()[strings.TrimPrefix(Fold(name), applePrefix)]
}

// SportInTitle returns the words of a title that name a sport: "Trail Run" for "Morning Trail Run".
// It returns "" if the title names none, or several.
func SportInTitle(title string) string {
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	found := ""
	for len(words) > 0 {
		length := leadingSport(words)
		if length == 0 {
			words = words[1:]
			continue
		}
		name := strings.Join(words[:length], " ")
		if found != "" && Sport(found) != Sport(name) {
			return ""
		}
		found = name
		words = words[length:]
	}
	return found
}

// maxSportWords is the most words in a spelling of a sport. It keeps the work on a long title in step with its length.
const maxSportWords = 5

// leadingSport counts the words of the longest spelling of a sport that some words start with. It is 0 for none.
func leadingSport(words []string) int {
	for length := min(maxSportWords, len(words)); length > 0; length-- {
		if Sport(strings.Join(words[:length], " ")) != "" {
			return length
		}
	}
	return 0
}
