package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// errStale is the outcome of `status --stale` when it lists anything.
var errStale = errors.New("a source is not ok")

// statusOf returns the exit status for an error.
func statusOf(err error) int {
	switch {
	case errors.Is(err, store.ErrBadOption):
		return 2
	case errors.Is(err, store.ErrBadInput):
		return 3
	case errors.Is(err, store.ErrNoData):
		return 4
	case errors.Is(err, store.ErrLocked):
		return 5
	case errors.Is(err, errStale):
		return 6
	}
	return 1
}

// printed is a failure whose message has been printed already. It only decides the status.
type printed struct{ error }

func (p printed) Unwrap() error { return p.error }

func isPrinted(err error) bool { return errors.As(err, new(printed)) }

func problemsOf(err error) []store.Problem {
	if explained, ok := errors.AsType[*store.Error](err); ok {
		return explained.Problems
	}
	return []store.Problem{{Cause: err.Error()}}
}

// newError returns an error of one of store's kinds, with one problem.
func newError(kind error, p store.Problem) error {
	return &store.Error{Err: kind, Problems: []store.Problem{p}}
}

// usage returns the error for a wrong command line.
func usage(cause, hint string) error {
	return newError(store.ErrBadOption, store.Problem{Cause: cause, Hint: hint})
}

// fileError names a file by its absolute path, since cron's folder is seldom the one expected.
func fileError(path string, err error, hint string) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return newError(err, store.Problem{File: absolute(path), Cause: err.Error(), Hint: hint})
}

// writeError explains a failure of safefile, and returns any other error as it is.
func writeError(err error) error {
	failure, ok := errors.AsType[*safefile.Error](err)
	if !ok {
		return err
	}
	hint := ""
	if _, err := os.Stat(filepath.Dir(failure.Path)); errors.Is(err, fs.ErrNotExist) {
		hint = "its folder does not exist: make it, or name a file in another"
	}
	return fileError(failure.Path, failure.Err, hint)
}
