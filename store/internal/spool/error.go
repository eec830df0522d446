package spool

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/tally/tally/store/problem"
)

// Error is a failure to make or write a temporary file. Neither the input nor the database is to blame for it.
type Error struct {
	Folder string
	Err    error
}

func fileFailure(err error) error {
	// The file's own name would tell the user nothing.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &Error{Folder: os.TempDir(), Err: err}
}

func (e *Error) Error() string { return e.problem().String() }

func (e *Error) Unwrap() error { return e.Err }

// Explained returns the error in the user's terms.
func (e *Error) Explained() error { return problem.Fail(e, e.problem()) }

func (e *Error) problem() problem.Problem {
	p := problem.Problem{
		File:  e.Folder,
		Cause: "cannot write in the folder for temporary files ($TMPDIR): " + e.Err.Error(),
		Hint:  "set TMPDIR to another folder, and run the same command again",
	}
	if errors.Is(e.Err, syscall.ENOSPC) {
		p.Cause = "the folder for temporary files ($TMPDIR) is full"
		p.Hint = "free some space there, or set TMPDIR to a folder with more, and run the same command again"
	}
	return p
}
