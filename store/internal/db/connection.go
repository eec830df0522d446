package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"

	"github.com/tally/tally/store/internal/cell"
)

// connection is one SQLite connection. Transactions on it are begun and ended by hand.
type connection struct {
	*sqlx.DB
	dsn string
}

// commonParameters are those of every connection's URI. The timeout, in milliseconds, is short because a wait
// inside SQLite cannot be cancelled: retry does the waiting. _dqs=0 keeps a misspelt "name" from becoming a string.
// It is a variable so that a test can do without the timeout.
var commonParameters = "_busy_timeout=50&_foreign_keys=1&_dqs=0"

// connect opens a file, or a temporary one if path is empty. mode holds URI parameters.
func connect(path, mode string) *connection {
	path = filepath.ToSlash(path)
	if path != "" && !strings.HasPrefix(path, "/") {
		// In a URI, a slash comes before a Windows drive.
		path = "/" + path
	}
	uri := url.URL{Scheme: "file", Path: path, RawQuery: mode + "&" + commonParameters}
	pool := sql.OpenDB(&connector{dsn: uri.String()})
	pool.SetMaxOpenConns(1)
	return &connection{DB: sqlx.NewDb(pool, "sqlite"), dsn: uri.String()}
}

// connectToMemory opens a database that lasts as long as the connection. SQLite keeps it in its cache, and moves what
// does not fit there to a temporary file.
func connectToMemory() *connection {
	return connect("", "_pragma=page_size(16384)&_pragma=cache_size(-8000)")
}

// raw calls use with the driver's own connection.
func (c *connection) raw(ctx context.Context, use func(driverConn any) error) error {
	conn, err := c.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(use)
}

// restorer is what the driver's connection has for copying a database.
type restorer interface {
	NewRestore(source string) (*sqlite.Backup, error)
}

// copyFrom makes this connection's database a copy of another's.
func (c *connection) copyFrom(ctx context.Context, original *connection) error {
	return c.raw(ctx, func(driverConn any) error {
		backup, err := driverConn.(restorer).NewRestore(original.dsn)
		if err != nil {
			return err
		}
		const allPages = -1
		_, err = backup.Step(allPages)
		return errors.Join(err, backup.Finish())
	})
}

// close rolls back whatever was not committed.
func (c *connection) close() { _ = c.Close() }

// connector connects once. If database/sql could replace a connection that was interrupted, the rest of its
// transaction would commit statement by statement.
type connector struct {
	dsn  string
	used bool
}

func (c *connector) Connect(context.Context) (driver.Conn, error) {
	if c.used {
		return nil, errors.New("the connection to the database was lost")
	}
	conn, err := c.Driver().Open(c.dsn)
	if err != nil {
		return nil, err
	}
	c.used = true
	return conn, nil
}

func (*connector) Driver() driver.Driver { return sqliteDriver() }

var sqliteDriver = sync.OnceValue(func() *sqlite.Driver {
	d := &sqlite.Driver{}
	d.MustRegisterDeterministicScalarFunction("tally_key", 1, tallyKey)
	return d
})

// tallyKey is cell.Key as a function of SQL. The schema never calls it, since the sqlite3 shell lacks it.
func tallyKey(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
	name, _ := args[0].(string)
	return cell.Key(name), nil
}
