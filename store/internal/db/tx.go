package db

import (
	"context"
	"database/sql"
	"errors"

	"github.com/tally/tally/store/problem"
)

// Tx is a transaction. After any error it must be abandoned: SQLite may have rolled it back, and the next statement
// would then commit alone.
type Tx struct {
	ctx  context.Context
	conn *connection
	// path is empty for a database in memory.
	path string
	// immutable is set if the file was opened asImmutable, so that a writer can spoil what is read.
	immutable *readOnlyFile
	// lastQuery is the statement of the last Query, kept in case the next has the same text.
	lastQuery *query
	// warnings are those of an upgrade.
	warnings []problem.Problem
}

// InMemory reports whether the database has no file.
func (t *Tx) InMemory() bool { return t.path == "" }

// Exec runs a statement.
func (t *Tx) Exec(statement string, args ...any) error {
	_, err := t.Change(statement, args...)
	return err
}

// Change runs a statement, and counts the rows that it changed.
func (t *Tx) Change(statement string, args ...any) (int64, error) {
	result, err := t.conn.ExecContext(t.ctx, statement, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Script runs statements in turn, each with the same arguments.
func (t *Tx) Script(statements []string, args ...any) error {
	for _, statement := range statements {
		if err := t.Exec(statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// One returns a query's first row, or the zero T if it has none. The fields of a struct take the columns that have
// their names in lower case, or those of their db tags.
func One[T any](t *Tx, query string, args ...any) (T, error) {
	var row T
	err := t.conn.GetContext(t.ctx, &row, query, args...)
	if errors.Is(err, sql.ErrNoRows) {
		return row, nil
	}
	return row, err
}

// All returns a query's rows, each as One would.
func All[T any](t *Tx, query string, args ...any) ([]T, error) {
	var rows []T
	err := t.conn.SelectContext(t.ctx, &rows, query, args...)
	return rows, err
}

// Attempt runs change. If that fails with a problem.Error that is not SQLite's, Attempt undoes it and returns the
// error as refusal, and the transaction can go on. Any other failure is returned as err.
func (t *Tx) Attempt(change func() error) (refusal, err error) {
	if err := t.Exec("SAVEPOINT attempt"); err != nil {
		return nil, err
	}
	failure := change()
	if failure == nil {
		return nil, t.Exec("RELEASE attempt")
	}
	isRefusal := isExplained(failure) && resultCode(failure) == 0
	if !isRefusal {
		return nil, failure
	}
	// This fails if a trigger of the user's has rolled back the whole transaction.
	if t.Script([]string{"ROLLBACK TO attempt", "RELEASE attempt"}) != nil {
		return nil, failure
	}
	return failure, nil
}

// Trusted returns err, unless a writer may have spoilt what was read. It then returns an error that makes Read start
// again. Whatever is read within Read passes its error, nil included, through Trusted before it is shown.
func (t *Tx) Trusted(err error) error {
	if t.immutable != nil && t.immutable.mayHaveChanged() {
		return errTryAgain
	}
	return err
}

// BeyondRepair returns the error for damage that tally cannot mend.
func (t *Tx) BeyondRepair(cause string) error {
	return problem.Fail(nil, problem.Problem{File: t.path, Cause: cause, Hint: restoreHint})
}

// undoAfter calls use, and then undoes what it did, such as making temporary tables.
func (t *Tx) undoAfter(use func(*Tx) error) error {
	if err := t.Exec("SAVEPOINT undone"); err != nil {
		return err
	}
	if err := use(t); err != nil {
		return err
	}
	t.closeQuery()
	return t.Exec("ROLLBACK TO undone")
}

// commit keeps the changes, unless the context was cancelled first. Once it has started it is not interrupted, so its
// outcome is known.
func (t *Tx) commit() error {
	if err := t.ctx.Err(); err != nil {
		t.rollBack()
		return err
	}
	t.closeQuery()
	t.ctx = context.WithoutCancel(t.ctx)
	return t.Exec("COMMIT")
}

// rollBack undoes the changes, even if the context is cancelled.
func (t *Tx) rollBack() {
	t.closeQuery()
	t.ctx = context.WithoutCancel(t.ctx)
	// This fails if SQLite has already rolled back.
	_ = t.Exec("ROLLBACK")
}

// close ends the connection, which rolls back whatever was not committed.
func (t *Tx) close() {
	t.closeQuery()
	t.conn.close()
}
