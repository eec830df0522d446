package db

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
	dsn string
}

// connect opens a file, or a temporary one if path is empty. mode holds URI parameters.
func connect(path, mode string) *connection {
	path = filepath.ToSlash(path)
	if path != "" && !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	// The timeout is short because waiting inside SQLite cannot be cancelled: see retry.
	dsn := (&url.URL{Scheme: "file", Path: path, RawQuery: mode + "&_busy_timeout=50&_foreign_keys=1&_dqs=0"}).String()
	pool := sql.OpenDB(&connector{dsn: dsn})
	pool.SetMaxOpenConns(1)
	return &connection{sqlx.NewDb(pool, "sqlite"), dsn}
}

func connectToMemory() *connection { return connect("memory", "mode=memory") }

// raw calls use with the driver's own connection.
func (c *connection) raw(ctx context.Context, use func(conn any) error) error {
	conn, err := c.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(use)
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

// sqliteDriver adds the function tally_key, which is cell.Key. The schema
// never calls it, since the sqlite3 shell lacks it.
var sqliteDriver = sync.OnceValue(func() *sqlite.Driver {
	d := &sqlite.Driver{}
	d.MustRegisterDeterministicScalarFunction("tally_key", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		name, _ := args[0].(string)
		return cell.Key(name), nil
	})
	return d
})

// errTryAgain reports that a writer got in the way of a reader who takes no locks.
var errTryAgain = errors.New("the database changed while it was being read")

// retry calls try until it no longer finds the database busy, or the wait is over.
func retry(ctx context.Context, wait time.Duration, try func() error) error {
	deadline := time.Now().Add(wait)
	for {
		err := try()
		busy := resultCode(err) == sqlite3.SQLITE_BUSY || errors.Is(err, errTryAgain)
		if !busy || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(20 * time.Millisecond)):
		}
	}
}
