package problem

import (
	"errors"
	"strings"
)

// These are the kinds of [Error] that a caller can tell apart with [errors.Is].
var (
	// ErrBadOption means that an option or argument is wrong. The tally command exits with status 2.
	ErrBadOption = errors.New("bad option")
	// ErrBadInput means that a file cannot be read, or can be read in two ways. The status is 3.
	ErrBadInput = errors.New("bad or ambiguous input")
	// ErrNoData means that the database does not exist, or that nothing was loaded to answer from. The status is 4.
	ErrNoData = errors.New("no database, or nothing loaded")
	// ErrLocked means that another writer held the database for the whole of the wait. The status is 5.
	ErrLocked = errors.New("the database is locked")
)

// Error is a failure that comes with an explanation. The call that returned it left the database as it was.
type Error struct {
	// Err is the kind of failure, such as ErrBadInput. If it has no such kind, Err is the underlying error, or nil.
	Err error
	// Problems are the causes, such as one for each bad row of a file.
	Problems []Problem
}

// Error returns a line for each of the Problems, without their hints.
func (e *Error) Error() string {
	var lines []string
	for _, p := range e.Problems {
		lines = append(lines, p.String())
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// Fail returns an [*Error] of some kind, with one cause.
func Fail(kind error, p Problem) error { return &Error{Err: kind, Problems: []Problem{p}} }

// BadOption returns an [*Error] of the kind [ErrBadOption], with one cause. The hint may be empty.
func BadOption(cause, hint string) error {
	return Fail(ErrBadOption, Problem{Cause: cause, Hint: hint})
}
