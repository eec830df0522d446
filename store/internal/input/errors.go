package input

import (
	"errors"
	"fmt"

	"github.com/tally/tally/store/internal/problem"
)

// Error is a fault in a file, as opposed to a failure to read it.
type Error struct {
	Line  int // 0 for the file as a whole
	Cause string
	Hint  string
	// Flag and Ways are as in problem.Problem.
	Flag problem.Flag
	Ways []problem.Way
	// Overlooked marks a fault that the tally of format 5 did not see, and so may have loaded.
	Overlooked bool
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
}

// IsFault reports whether an error is an *Error.
func IsFault(err error) bool { return errors.As(err, new(*Error)) }

func recordTooLong(line int) error {
	return &Error{Line: line, Cause: "the record is over the limit of 1 MiB", Hint: "look for a quote that is never closed, or a file without line ends"}
}

func tooManyColumns(line int) error {
	return &Error{Line: line, Cause: "the record is over the limit of 20,000 columns"}
}

func tooDeep(line int) error {
	return &Error{Line: line, Cause: "values are nested past the limit of 64 deep"}
}

// sourceError marks a failure of the source, which no decoder is to blame for.
type sourceError struct{ error }

func (e sourceError) Unwrap() error { return e.error }

// damaged blames a decoder's error on the file, unless reading itself failed.
func damaged(what string, err error) error {
	if errors.As(err, new(sourceError)) || IsFault(err) {
		return err
	}
	return &Error{
		Cause: "the " + what + " file is damaged or cut short: " + err.Error(),
		Hint:  "if it is still being written, load it again later",
	}
}
