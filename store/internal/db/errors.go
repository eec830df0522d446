package db

import (
	"errors"
	"fmt"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/problem"
)

// coded is an error of SQLite's, from the driver or from the C interface.
type coded interface {
	error
	Code() int
}

// extendedCode returns SQLite's code for an error, or 0 if it is not SQLite's.
func extendedCode(err error) int {
	if e, ok := errors.AsType[coded](err); ok {
		return e.Code()
	}
	return 0
}

func resultCode(err error) int { return extendedCode(err) & 0xff }

// IsConstraint reports whether a constraint or a trigger refused a row.
func IsConstraint(err error) bool { return resultCode(err) == sqlite3.SQLITE_CONSTRAINT }

const restoreHint = "restore a backup, or load the files again into a new database"

// Beyond returns the error for damage that is beyond repair.
func (t *Tx) Beyond(cause string) error {
	return problem.Fail(nil, problem.Problem{File: t.path, Cause: cause, Hint: restoreHint})
}

// explain puts an error of SQLite's into the user's terms.
func (d *DB) explain(err error) error {
	if errors.As(err, new(*problem.Error)) {
		return err
	}
	code, p := resultCode(err), problem.Problem{File: d.path}
	switch {
	case code == sqlite3.SQLITE_BUSY || errors.Is(err, errTryAgain):
		p.Cause, p.Hint = fmt.Sprintf("still locked after %s", d.wait), "another program is writing to it"
		p.Remedies = []problem.Remedy{problem.WithFlag("try later, or wait longer with", "wait", "DURATION")}
		err = problem.ErrLocked
	case code == sqlite3.SQLITE_NOTADB:
		p.Cause, p.Hint, p.Remedies = "not a tally database, or damaged past reading", "if it is the right file, restore a backup", otherFile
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
	return problem.Fail(err, p)
}
