package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/internal/cell"
)

// connection is one SQLite connection. Transactions on it are begun and ended by hand.
type connection struct {
	*sqlx.DB
}

// connect opens a file, or memory if path is empty. mode holds URI parameters.
func connect(path, mode string) *connection {
	if path = filepath.ToSlash(path); path == "" {
		path, mode = "/memory", "mode=memory"
	} else if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	// The timeout is short because waiting inside SQLite cannot be cancelled: see retry.
	dsn := url.URL{Scheme: "file", Path: path, RawQuery: mode + "&_busy_timeout=50&_foreign_keys=1&_dqs=0"}
	db := sql.OpenDB(&connector{dsn: dsn.String()})
	db.SetMaxOpenConns(1)
	return &connection{sqlx.NewDb(db, "sqlite")}
}

// close rolls back whatever was not committed.
func (c *connection) close() { _ = c.Close() }

// connector connects once. If database/sql could replace a connection that was
// interrupted, the rest of its transaction would commit statement by statement.
type connector struct {
	dsn  string
	used bool
}

func (c *connector) Connect(context.Context) (driver.Conn, error) {
	if c.used {
		return nil, errors.New("the connection to the database was lost")
	}
	conn, err := c.Driver().Open(c.dsn)
	c.used = err == nil
	return conn, err
}

func (*connector) Driver() driver.Driver { return sqliteDriver() }

// sqliteDriver adds tally_key, which is cell.Key. The schema never calls it,
// since the sqlite3 shell lacks it.
var sqliteDriver = sync.OnceValue(func() *sqlite.Driver {
	d := &sqlite.Driver{}
	d.MustRegisterDeterministicScalarFunction("tally_key", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		return cell.Key(valueOf(args[0]).Text), nil
	})
	return d
})

// errTryAgain reports that a writer got in the way of a reader who takes no locks.
var errTryAgain = errors.New("the database changed while it was being read")

// retry calls try until it no longer finds the database busy, or time is up.
func retry(ctx context.Context, deadline time.Time, try func() error) error {
	for {
		err := try()
		if resultCode(err) != sqlite3.SQLITE_BUSY && !errors.Is(err, errTryAgain) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(20 * time.Millisecond)):
		}
	}
}

// tx is the transaction of one exported call. After any error it must be
// abandoned: SQLite may have rolled it back, and the next statement would commit alone.
type tx struct {
	ctx  context.Context
	conn *connection
}

func (t tx) exec(query string, args ...any) error {
	_, err := t.conn.ExecContext(t.ctx, query, args...)
	return err
}

// change is exec that counts the rows changed.
func (t tx) change(query string, args ...any) (int64, error) {
	result, err := t.conn.ExecContext(t.ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// script runs statements in turn, each with the same arguments.
func (t tx) script(statements []string, args ...any) error {
	for _, statement := range statements {
		if err := t.exec(statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// one returns a query's first row, or the zero T if it has none.
func one[T any](t tx, query string, args ...any) (row T, err error) {
	if err = t.conn.GetContext(t.ctx, &row, query, args...); errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return row, err
}

func all[T any](t tx, query string, args ...any) (rows []T, err error) {
	err = t.conn.SelectContext(t.ctx, &rows, query, args...)
	return rows, err
}

// each passes a query's rows to use, until it returns false. use must not run a statement.
func each[T any](t tx, use func(*T) bool, query string, args ...any) error {
	rows, err := t.conn.QueryxContext(t.ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.StructScan(&row); err != nil || !use(&row) {
			return err
		}
	}
	return rows.Err()
}
