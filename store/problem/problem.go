// Package problem holds errors and warnings as users see them: where, why, and the way out.
package problem

import (
	"errors"
	"fmt"
	"strings"
)

// The kinds of Error that callers tell apart, with errors.Is.
var (
	ErrBadOption = errors.New("bad option")
	ErrBadInput  = errors.New("bad or ambiguous input")
	ErrNoData    = errors.New("no database, or nothing loaded")
	ErrLocked    = errors.New("the database is locked")
)

// Problem is a warning, or one cause of an Error. A pointer to one is the error for a fault in a file.
type Problem struct {
	// File and Line say where. Either may be zero.
	File string
	Line int
	// Flag, if set, is the flag that Cause is about. It is worded in front of Cause.
	Flag Flag
	// Cause says what is wrong. Hint, which may be empty or span lines, gives a way out. Neither names a flag.
	Cause, Hint string
	// Remedies are the ways out that take flags. They are shown after Hint, a line each.
	Remedies []Remedy
}

// String returns "file:line: cause", as a command line words it.
func (p Problem) String() string { return p.Worded(CommandLine) }

// Error is String, but gives the line even before the file is known.
func (p *Problem) Error() string {
	if p.File == "" && p.Line > 0 {
		return fmt.Sprintf("line %d: %s", p.Line, p.String())
	}
	return p.String()
}

// Worded returns "file:line: flag cause", with the flag as word puts it.
func (p Problem) Worded(word func([]Flag) string) string {
	cause := p.Cause
	if p.Flag.Name != "" {
		cause = word([]Flag{p.Flag}) + " " + cause
	}
	switch {
	case p.File == "":
		return cause
	case p.Line == 0:
		return p.File + ": " + cause
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, cause)
}

// Hints returns the lines of Hint and then the Remedies, with their flags as word puts them.
func (p Problem) Hints(word func([]Flag) string) (lines []string) {
	for line := range strings.Lines(p.Hint) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	for _, way := range p.Remedies {
		lines = append(lines, way.Worded(word))
	}
	return lines
}

// Error is a failure that comes with an explanation. The database is as it was.
type Error struct {
	// Err is one of the kinds above, or the underlying error, or nil.
	Err      error
	Problems []Problem
}

func (e *Error) Error() string {
	var lines []string
	for _, p := range e.Problems {
		lines = append(lines, p.String())
	}
	return strings.Join(lines, "\n")
}

func (e *Error) Unwrap() error { return e.Err }

// Fail returns an Error with one cause.
func Fail(kind error, p Problem) error { return &Error{kind, []Problem{p}} }

// BadOption returns an Error of the kind ErrBadOption.
func BadOption(cause, hint string) error {
	return Fail(ErrBadOption, Problem{Cause: cause, Hint: hint})
}

// Plural returns "1 row" or "2 rows".
func Plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
