package store

import (
	"errors"

	"github.com/tally/tally/store/internal/problem"
)

// The kinds of Error that callers tell apart, with errors.Is.
var (
	ErrBadOption = problem.ErrBadOption
	ErrBadInput  = problem.ErrBadInput
	ErrNoData    = problem.ErrNoData
	ErrLocked    = problem.ErrLocked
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
func (p Problem) String() string { return problem.Problem(p).String() }

// Error is a failure that comes with an explanation. The database is as it was.
type Error struct {
	// Err is one of the kinds above, or the underlying error, or nil.
	Err      error
	Problems []Problem
}

func (e *Error) Error() string {
	return (&problem.Error{Problems: each(e.Problems, func(p Problem) problem.Problem { return problem.Problem(p) })}).Error()
}

func (e *Error) Unwrap() error { return e.Err }

// exported returns an error as callers know it.
func exported(err error) error {
	if e, ok := errors.AsType[*problem.Error](err); ok {
		return &Error{e.Err, problems(e.Problems)}
	}
	return err
}

func problems(list []problem.Problem) []Problem {
	return each(list, func(p problem.Problem) Problem { return Problem(p) })
}

// each converts a list, and leaves nil as nil.
func each[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
