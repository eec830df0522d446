package db

import (
	"errors"
	"fmt"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/problem"
)

// sqliteError is an error of SQLite's, from the driver or from the C interface.
type sqliteError interface {
	error
	Code() int
}

// resultCode returns SQLite's primary code for an error, or 0 if the error is not SQLite's.
func resultCode(err error) int {
	e, ok := errors.AsType[sqliteError](err)
	if !ok {
		return 0
	}
	// The higher bytes hold the extended code.
	return e.Code() & 0xff
}

// IsConstraint reports whether a constraint or a trigger refused a row.
func IsConstraint(err error) bool { return resultCode(err) == sqlite3.SQLITE_CONSTRAINT }

// isExplained reports whether an error is already in the user's terms.
func isExplained(err error) bool { return errors.As(err, new(*problem.Error)) }

// WithoutRetry returns an error that does not make Read start again. It is for when output has begun.
func WithoutRetry(err error) error {
	if errors.Is(err, errTryAgain) {
		return problem.Fail(nil, problem.Problem{Cause: errTryAgain.Error(), Hint: "run the command again"})
	}
	return err
}

func noDatabase(path string) error {
	return problem.Fail(problem.ErrNoData, problem.Problem{
		File:     path,
		Cause:    "no such database",
		Hint:     "`tally load TABLE FILE` creates it",
		Remedies: []problem.Remedy{problem.WithFlag("name another with $TALLY_DB or", "db", "FILE")},
	})
}

const restoreHint = "restore a backup, or load the files again into a new database"

// explain puts an error of SQLite's into the user's terms. It returns any other error, or nil, as it is.
func (d *DB) explain(err error) error {
	if isExplained(err) {
		return err
	}
	if temporary, ok := errors.AsType[*spool.Error](err); ok {
		return temporary.Explained()
	}
	if resultCode(err) == sqlite3.SQLITE_FULL && d.hasMoreRoomThan(temporaryFolder()) {
		return temporaryFolderIsFull()
	}
	if isBusy(err) {
		return problem.Fail(problem.ErrLocked, problem.Problem{
			File:     d.path,
			Cause:    fmt.Sprintf("still locked after %s", d.wait),
			Hint:     "another program is writing to it",
			Remedies: []problem.Remedy{problem.WithFlag("try later, or wait longer with", "wait", "DURATION")},
		})
	}
	code := resultCode(err)
	if code == 0 {
		return err
	}
	p := problem.Problem{File: d.path, Cause: err.Error()}
	switch code {
	case sqlite3.SQLITE_NOTADB:
		p.Cause = "not a tally database, or damaged past reading"
		p.Hint = "if it is the right file, restore a backup"
		p.Remedies = otherFile
	case sqlite3.SQLITE_CORRUPT:
		p.Cause = "the database is damaged: " + err.Error()
		p.Hint = restoreHint
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		p.Hint = "nothing was changed; if the disk is full, free some space and run the same command again"
	case sqlite3.SQLITE_ERROR:
		p.Hint = "if the schema was edited, `tally check` says what is missing"
	}
	return problem.Fail(err, p)
}
