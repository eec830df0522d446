package db

import (
	"context"
	"errors"
	"os"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/problem"
)

// Read calls use with the database as it is at one moment. It waits for no load, needs only the
// right to read, and keeps nothing that use writes. It may call use again, if use returns an error
// from Trusted or Query.
//
// A file of an earlier format is upgraded first or, if it cannot be written now, a temporary copy of it.
func (d *DB) Read(ctx context.Context, use func(*Tx) error) error {
	if d.path == "" {
		return d.inMemory(ctx, func(t *Tx) error { return t.undoing(use) })
	}
	if _, err := d.size(); err != nil {
		return err
	}
	err := d.read(ctx, func(t *Tx, format int) error {
		if format < Latest {
			return errEarlierFormat
		}
		return use(t)
	})
	if !errors.Is(err, errEarlierFormat) {
		return err
	}
	// Whatever keeps the copy from being upgraded too is reported then.
	d.Settle(ctx)
	return d.read(ctx, func(t *Tx, format int) error {
		if format < Latest {
			return d.readCopy(t, use)
		}
		return use(t)
	})
}

var (
	errEarlierFormat = errors.New("the database has an earlier format")
	errNeedsOwner    = errors.New("a change was interrupted, and the journal beside the file must be rolled back before it can be read")
)

func (d *DB) read(ctx context.Context, use func(t *Tx, format int) error) error {
	start := time.Now()
	// What holds a reader up is another process opening or closing the file, which is soon over.
	return d.explain(retry(ctx, max(d.wait, 5*time.Second), func() error {
		err := d.readOnce(ctx, use)
		if !errors.Is(err, errNeedsOwner) {
			return err
		}
		// A writer who has only just started looks the same as one who was killed.
		if time.Since(start) < time.Second {
			return errTryAgain
		}
		return problem.Fail(err, problem.Problem{File: d.path, Cause: err.Error(), Hint: "any tally command does that, run by a user who may write the file and its folder"})
	}))
}

func (d *DB) readOnce(ctx context.Context, use func(t *Tx, format int) error) error {
	if readJournal(d.path).isCreating() {
		return d.noDatabase()
	}
	// With mode=ro the owner would leave the -wal and -shm files behind.
	mode, t := "mode=rw", &Tx{ctx: ctx, path: d.path}
	if !mayWrite(d.path) {
		guest, err := os.Open(d.path)
		if err != nil {
			return err
		}
		defer guest.Close()
		mode, t.unchanged, err = readAsGuest(guest)
		if err != nil {
			return err
		}
	}
	t.conn = connect(d.path, mode)
	defer t.close()
	format, err := 0, t.Exec("BEGIN")
	if err == nil {
		format, err = t.format()
	}
	code := resultCode(err)
	switch {
	case mode == guestBesideWriter && (code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_READONLY):
		return errNeedsOwner
	case err != nil:
		return t.Trusted(err)
	case format == 0:
		return t.Trusted(d.noDatabase())
	}
	return use(t, format)
}

// readCopy calls use with an upgraded copy of a database. SQLite makes it where no
// other user can read it, and removes it however the process ends.
func (d *DB) readCopy(original *Tx, use func(*Tx) error) error {
	t := &Tx{ctx: original.ctx, conn: connect("", "_pragma=journal_mode(off)"), path: d.path}
	defer t.close()
	err := t.conn.raw(t.ctx, func(conn any) error {
		backup, err := conn.(restorer).NewRestore(original.conn.dsn)
		if err != nil {
			return err
		}
		_, err = backup.Step(-1)
		return errors.Join(err, backup.Finish())
	})
	if err := original.Trusted(err); err != nil {
		return err
	}
	if err := t.Exec("BEGIN"); err != nil {
		return err
	}
	if err := d.change(t, func(*Tx) error { return nil }); err != nil {
		return err
	}
	d.passOn(t.warnings)
	return use(t)
}

type restorer interface {
	NewRestore(source string) (*sqlite.Backup, error)
}

// undoing calls use, and then takes back what it did, such as making temporary tables.
func (t *Tx) undoing(use func(*Tx) error) error {
	if err := t.Exec("SAVEPOINT undone"); err != nil {
		return err
	}
	if err := use(t); err != nil {
		return err
	}
	t.endQuery()
	return t.Exec("ROLLBACK TO undone")
}

// Trusted returns err, unless a writer may have spoilt what was read. It then
// returns an error that makes Read start again.
func (t *Tx) Trusted(err error) error {
	if t.unchanged == nil {
		return err
	}
	if changed := t.unchanged(); changed != nil {
		return changed
	}
	return err
}
