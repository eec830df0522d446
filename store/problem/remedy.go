package problem

import (
	"slices"
	"strings"
)

// Remedy is a piece of advice that names flags, such as "if the day comes first, add --date-order dmy". The flags are
// kept apart from the words around them, so that a program can apply them, or spell them in a form of its own.
type Remedy struct {
	// Before is the part of the sentence that stands before the flags. It may be empty.
	Before string
	// Flags are to be given together.
	Flags []Flag
	// After is the part of the sentence that follows the flags. It may be empty.
	After string
}

// WithFlag returns a Remedy that ends in its one flag: "before --name value".
func WithFlag(before, name, value string) Remedy {
	return Remedy{Before: before, Flags: []Flag{{Name: name, Value: value}}}
}

// Worded returns the whole sentence. It calls spell to put the flags into words. [CommandLine] is one such function.
func (r Remedy) Worded(spell func([]Flag) string) string {
	parts := []string{r.Before, spell(r.Flags), r.After}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(parts, " ")
}
