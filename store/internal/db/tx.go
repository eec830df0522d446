package db

import (
	"context"
	"database/sql"
	"errors"

	"github.com/tally/tally/store/problem"
)

// Tx is a transaction. After any error it must be abandoned: SQLite may have
// rolled it back, and the next statement would then commit alone.
type Tx struct {
	ctx  context.Context
	conn *connection
	path string
	// unchanged, if set, returns errTryAgain once what was read cannot be trusted.
	unchanged func() error
	// last is the statement of the last Query, kept in case the next has the same text.
	last *query
	// warnings are those of an upgrade.
	warnings []problem.Problem
}

// close rolls back whatever was not committed.
func (t *Tx) close() {
	t.endQuery()
	t.conn.close()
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

// Attempt runs change, and undoes it if it fails with a problem.Error that is not SQLite's.
// That is the refusal, after which the transaction can go on.
func (t *Tx) Attempt(change func() error) (refusal, err error) {
	if err := t.Exec("SAVEPOINT attempt"); err != nil {
		return nil, err
	}
	refusal = change()
	switch {
	case refusal == nil:
		return nil, t.Exec("RELEASE attempt")
	case !errors.As(refusal, new(*problem.Error)) || resultCode(refusal) != 0:
		return nil, refusal
	}
	// This fails if a trigger of the user's has rolled back the whole transaction.
	if err := t.Script([]string{"ROLLBACK TO attempt", "RELEASE attempt"}); err != nil {
		return nil, refusal
	}
	return refusal, nil
}

// One returns a query's first row, or the zero T if it has none.
func One[T any](t *Tx, query string, args ...any) (T, error) {
	var row T
	err := t.conn.GetContext(t.ctx, &row, query, args...)
	if errors.Is(err, sql.ErrNoRows) {
		return row, nil
	}
	return row, err
}

// All returns a query's rows.
func All[T any](t *Tx, query string, args ...any) ([]T, error) {
	var rows []T
	err := t.conn.SelectContext(t.ctx, &rows, query, args...)
	return rows, err
}
