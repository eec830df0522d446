// Package watch knows what watches and their services export. It takes a diary's table and its records, and gives each
// workout's distance and duration. Start with Distances, whose UnitCheck notices a wrong unit, and with Durations.
//
// DistanceRules, WhyNoRunner and IsDuration help to find a diary's columns. What is particular to one vendor is in
// vendors.go and strava_distances.go, and its headers are among the words in language/words.
package watch

import (
	"bytes"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

// Options are the flags that are about distances and durations.
type Options struct {
	// Units holds the unit by the key of a type, and under "" for the rest.
	Units map[string]notation.Unit
	// Missing lists further values that stand for an unknown distance.
	Missing []string
	// DurationUnit is the unit of a duration whose header names none, or 0.
	DurationUnit time.Duration
}

// IsMissing reports whether a flag names a cell as an unknown distance.
func (o Options) IsMissing(text []byte) bool {
	return slices.ContainsFunc(o.Missing, func(word string) bool { return bytes.EqualFold(text, []byte(word)) })
}

// isMissingNumber reports whether a flag names a number as an unknown distance, however it is written.
func (o Options) isMissingNumber(value cell.Decimal) bool {
	return slices.ContainsFunc(o.Missing, func(word string) bool {
		named, err := new(notation.Numbers).Read(notation.NoLine, []byte(word), false)
		return err == nil && named == value
	})
}
