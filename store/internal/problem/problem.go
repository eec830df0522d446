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

// Problem is a warning, or one cause of an Error.
type Problem struct {
	// File and Line say where. Either may be zero.
	File string
	Line int
	// Cause says what is wrong. Hint, which may be empty or span lines, gives the way out.
	Cause, Hint string
}

// String returns "file:line: cause".
func (p Problem) String() string {
	switch {
	case p.File == "":
		return p.Cause
	case p.Line == 0:
		return p.File + ": " + p.Cause
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Cause)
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
