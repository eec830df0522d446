package notation

import "bytes"

// missingWords are the ways to write that a value is unknown.
var missingWords = [...]string{"", "na", "n/a", "#n/a", "-", "--", "–", "—", "null", "nan"}

// longestMissingWord is the length of the longest of them, in bytes.
const longestMissingWord = len("#n/a")

// IsMissing reports whether a trimmed cell says that its value is unknown. It is not for names, which may be NA.
func IsMissing(b []byte) bool {
	// This is asked of nearly every cell, and these two tests settle nearly all.
	if len(b) > longestMissingWord || endsInDigit(b) {
		return false
	}
	for _, word := range &missingWords {
		if len(b) == len(word) && bytes.EqualFold(b, []byte(word)) {
			return true
		}
	}
	return false
}
