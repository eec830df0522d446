// Package problem defines the errors and warnings that package store returns. Each says where a fault is, what is
// wrong, and what to do about it. Package store has the same types under the same names.
//
// A call that can explain its failure returns an [*Error]. Use [errors.Is] to learn its kind, such as [ErrBadInput],
// and [errors.As] to get its list of [Problem] values. A warning is a Problem by itself.
//
// To show a Problem as the tally command does, print [Problem.String], its Shown, and each line of [Problem.Hints].
package problem

import (
	"fmt"
	"strings"
)

// Problem is a warning, or one cause of an [Error].
type Problem struct {
	// File is the name of the file at fault. It is empty if the problem is not about a file.
	File string
	// Line is the line of that file, from 1, or the row of its sheet. It is 0 if no one line is at fault.
	Line int
	// Flag is the flag at fault, if its Name is set. Cause then continues a sentence that starts with the flag.
	Flag Flag
	// Cause says what is wrong.
	Cause string
	// Shown is lines to print below the cause, such as how the file would be read. It may be empty.
	Shown string
	// Hint is advice that needs no flag. It may be empty, or have several lines.
	Hint string
	// Remedies are the pieces of advice that name flags. Each is an alternative to the others.
	Remedies []Remedy
}

// String returns "file:line: cause", without the parts that are unknown. It spells a flag as on a command line.
func (p Problem) String() string { return p.Worded(CommandLine) }

// Error lets a *Problem serve as the error for a fault in a file. It returns the same as String, except that it starts
// with "line N:" if the line is known and the file is not.
func (p *Problem) Error() string {
	if p.File == "" && p.Line > 0 {
		return fmt.Sprintf("line %d: %s", p.Line, p.String())
	}
	return p.String()
}

// Worded is String for a program that takes flags in a form of its own, such as the keys of a file. It calls spell to
// put a flag into words. [CommandLine] is one such function.
func (p Problem) Worded(spell func([]Flag) string) string {
	cause := p.Cause
	if p.Flag.Name != "" {
		cause = spell([]Flag{p.Flag}) + " " + cause
	}
	if p.File == "" {
		return cause
	}
	if p.Line == 0 {
		return p.File + ": " + cause
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, cause)
}

// Hints returns all the advice, as lines without line ends: those of Hint, and then one for each of the Remedies. It
// calls spell to put a remedy's flags into words. Pass [CommandLine] to get flags that can be pasted into a shell.
func (p Problem) Hints(spell func([]Flag) string) []string {
	var lines []string
	for line := range strings.Lines(p.Hint) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	for _, remedy := range p.Remedies {
		lines = append(lines, remedy.Worded(spell))
	}
	return lines
}

// Plural puts a count and its noun into words for a message: "1 row" or "2 rows".
func Plural[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
