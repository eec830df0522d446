package store

import (
	"errors"
	"fmt"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/internal/input"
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

func failure(kind error, p Problem) error { return &Error{kind, []Problem{p}} }

func badOption(cause, hint string) error {
	return failure(ErrBadOption, Problem{Cause: cause, Hint: hint})
}

func problems(file string, faults ...input.Error) (list []Problem) {
	for _, f := range faults {
		list = append(list, Problem{file, f.Line, f.Cause, f.Hint})
	}
	return list
}

// resultCode returns SQLite's primary code for an error, or 0 if it is not SQLite's.
func resultCode(err error) int {
	type coded interface {
		error
		Code() int
	}
	if e, ok := errors.AsType[coded](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// explain puts an error of SQLite's into the user's terms.
func (s *Store) explain(err error) error {
	if errors.As(err, new(*Error)) {
		return err
	}
	p := Problem{File: s.path}
	switch code := resultCode(err); {
	case code == sqlite3.SQLITE_BUSY || errors.Is(err, errTryAgain):
		p.Cause, p.Hint = fmt.Sprintf("still locked after %s", s.wait), "another program is writing to it; try later, or raise --wait"
		err = ErrLocked
	case code == sqlite3.SQLITE_NOTADB:
		p.Cause, p.Hint = "not a tally database, or damaged past reading", "name another file with --db, or restore a backup"
	case code == sqlite3.SQLITE_CORRUPT:
		p.Cause, p.Hint = "the database is damaged: "+err.Error(), restoreHint
	case code == sqlite3.SQLITE_FULL, code == sqlite3.SQLITE_IOERR:
		p.Cause, p.Hint = err.Error(), "nothing was changed; if the disk is full, free some space and run the same command again"
	case code == sqlite3.SQLITE_ERROR:
		p.Cause, p.Hint = err.Error(), "if the schema was edited, `tally check` says what is missing"
	case code != 0:
		p.Cause = err.Error()
	default:
		return err
	}
	return failure(err, p)
}

const restoreHint = "restore a backup, or load the files again into a new database"
