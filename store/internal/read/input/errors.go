package input

import (
	"errors"
	"io"

	"github.com/tally/tally/store/problem"
)

// Error is a fault in a file, as opposed to a failure to read it.
type Error = problem.Problem

// IsFault reports whether an error is a fault in a file, as opposed to a failure to read it.
func IsFault(err error) bool { return errors.As(err, new(*problem.Problem)) }

const overLong = "the record is over the limit of 1 MiB"

func recordTooLong(line int) error {
	return &problem.Problem{Line: line, Cause: overLong, Hint: "look for a quote that is never closed, or a file without line ends"}
}

func tooManyColumns(line int) error {
	return &problem.Problem{Line: line, Cause: "the record is over the limit of 20,000 columns"}
}

func tooDeep(line int) error {
	return &problem.Problem{Line: line, Cause: "values are nested past the limit of 64 deep"}
}

// sourceError marks a failure of the source or of a temporary file, which no decoder is to blame for.
type sourceError struct{ error }

func (e sourceError) Unwrap() error { return e.error }

// damaged blames a decoder's error on the file, unless reading itself failed. It passes nil on.
func damaged(what Format, err error) error {
	if err == nil || errors.As(err, new(sourceError)) || IsFault(err) {
		return err
	}
	return &problem.Problem{
		Cause: "the " + string(what) + " file is damaged or cut short: " + err.Error(),
		Hint:  "if it is still being written, load it again later",
	}
}

// unlessEOF returns nil for the end of the input, and any other error as it is.
func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
