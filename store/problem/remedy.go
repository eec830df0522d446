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
	// Source names the source in tally.toml that is to get the flags, if the advice is about an earlier file.
	Source string

	// IsChoice is set if the remedy is a way to read a file that needs only its Flags added, as those of [Choice] are.
	// Such remedies can be tried, and joined with one another.
	IsChoice bool
	// Condition is the part of a choice's Before that says when to take it, such as "if the day comes first". It is
	// empty for a choice that has none, and for any other remedy.
	Condition string
}

// Choice returns the Remedy "condition, add --name value". With an empty condition, it starts at "add".
func Choice(condition, name, value string) Remedy {
	return ChoiceOfFlags(condition, []Flag{{Name: name, Value: value}})
}

// ChoiceOfFlags is [Choice] for any number of flags, which are to be given together.
func ChoiceOfFlags(condition string, flags []Flag) Remedy {
	before := "add"
	if condition != "" {
		before = condition + ", add"
	}
	return Remedy{Before: before, Flags: flags, IsChoice: true, Condition: condition}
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
