package content

import (
	"errors"

	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// ReadError is a failure of the disk or of a temporary file. What the file holds is not to blame for it.
type ReadError struct{ Err error }

func (e ReadError) Error() string { return e.Err.Error() }

func (e ReadError) Unwrap() error { return e.Err }

// IsReadError reports whether an error is or wraps a ReadError.
func IsReadError(err error) bool { return errors.As(err, new(ReadError)) }

// Damaged turns a decoder's error into a fault of the file, whose format it names.
// It returns nil, a ReadError and a fault as they are.
func Damaged(format string, err error) error {
	if err == nil || IsReadError(err) || record.IsFault(err) {
		return err
	}
	return &problem.Problem{
		Cause: "the " + format + " file is damaged or cut short: " + err.Error(),
		Hint:  "if it is still being written, load it again later",
	}
}

// UnsupportedError is the fault of a file of a kind that tally does not read.
type UnsupportedError struct{ *problem.Problem }

func (e UnsupportedError) Unwrap() error { return e.Problem }

// Unsupported returns an UnsupportedError. What the file is completes the words "this is".
func Unsupported(what, hint string, remedies ...problem.Remedy) error {
	return UnsupportedError{&problem.Problem{
		Cause:    "this is " + what + ", which tally cannot read",
		Hint:     hint,
		Remedies: remedies,
	}}
}

// IsUnsupported reports whether an error is or wraps an UnsupportedError.
func IsUnsupported(err error) bool { return errors.As(err, new(UnsupportedError)) }
