package db

import (
	"context"
	"errors"
	"fmt"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/problem"
)

// Read calls use with the database as it is at one moment. It waits for no load, needs only the right to read, and
// keeps nothing that use writes. It may call use again, if use returns an error from Trusted or Query.
//
// A file of an earlier format is upgraded first or, if it cannot be written just then, a temporary copy of it is.
func (d *DB) Read(ctx context.Context, use func(*Tx) error) error {
	if d.isInMemory() {
		return d.writeInMemory(ctx, func(t *Tx) error { return t.undoAfter(use) })
	}
	if _, err := d.size(); err != nil {
		return err
	}
	err := d.readFile(ctx, func(t *Tx, format int) error {
		if format < Latest {
			return errEarlierFormat
		}
		return use(t)
	})
	if !errors.Is(err, errEarlierFormat) {
		return err
	}
	// If this fails, a copy is upgraded. Whatever keeps that from working too is reported then.
	d.Settle(ctx)
	return d.readFile(ctx, func(t *Tx, format int) error {
		if format < Latest {
			return d.readCopy(t, use)
		}
		return use(t)
	})
}

// ReadAsItIs is Read without the upgrade. It tells use the format.
func (d *DB) ReadAsItIs(ctx context.Context, use func(t *Tx, format int) error) error {
	if d.isInMemory() {
		return d.Read(ctx, func(t *Tx) error { return use(t, Latest) })
	}
	if _, err := d.size(); err != nil {
		return err
	}
	return d.readFile(ctx, use)
}

var (
	errEarlierFormat = errors.New("the database has an earlier format")
	errNeedsOwner    = errors.New(
		"a change was interrupted, and the journal beside the file must be rolled back before it can be read")
)

// readFile calls use with the file, in whatever format it has.
func (d *DB) readFile(ctx context.Context, use func(t *Tx, format int) error) error {
	err := d.retryRead(ctx, func() error { return d.readOnce(ctx, use) })
	// A reader writes only temporary files.
	if resultCode(err) == sqlite3.SQLITE_FULL {
		return temporaryFolderIsFull()
	}
	return d.explain(err)
}

const (
	// leastReadWait is how long a read waits even if it was told not to. What holds it up is another process opening
	// or closing the file, which is soon over.
	leastReadWait = 5 * time.Second
	// writerStartTime is how long a writer may take to make its files. Until then it looks like one that was killed.
	writerStartTime = time.Second
)

// retryRead calls read again for as long as what stops it may pass.
func (d *DB) retryRead(ctx context.Context, read func() error) error {
	start := time.Now()
	return retry(ctx, max(d.wait, leastReadWait), func() error {
		err := read()
		if !errors.Is(err, errNeedsOwner) {
			return err
		}
		if time.Since(start) < writerStartTime {
			return errTryAgain
		}
		return problem.Fail(err, problem.Problem{
			File:  d.path,
			Cause: err.Error(),
			Hint:  "any tally command does that, run by a user who may write the file and its folder",
		})
	})
}

// readOnce opens the file in the way that this user's rights allow, and calls use.
func (d *DB) readOnce(ctx context.Context, use func(t *Tx, format int) error) error {
	if readJournal(d.path).isCreating() {
		return noDatabase(d.path)
	}
	t := &Tx{ctx: ctx, path: d.path}
	// With mode=ro the owner would leave the -wal and -shm files behind.
	mode := "mode=rw"
	if !mayWrite(d.path) {
		file, err := openReadOnly(d.path)
		if err != nil {
			return err
		}
		defer file.close()
		if file.hasWriter() {
			mode = besideWriter
		} else {
			mode = asImmutable
			t.immutable = file
		}
	}
	t.conn = connect(d.path, mode)
	defer t.close()
	format, err := beginRead(t)
	switch {
	case mode == besideWriter && needsWriteAccess(err):
		return errNeedsOwner
	case err != nil:
		return t.Trusted(err)
	case format == 0:
		return t.Trusted(noDatabase(d.path))
	}
	return use(t, format)
}

// beginRead begins a transaction, and returns the format of the file.
func beginRead(t *Tx) (format int, err error) {
	if err := t.Exec("BEGIN"); err != nil {
		return 0, err
	}
	return t.Format()
}

// needsWriteAccess reports whether SQLite failed because it had to make or change a file.
func needsWriteAccess(err error) bool {
	code := resultCode(err)
	return code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_READONLY
}

// readCopy calls use with an upgraded copy of a database. SQLite makes it where no other user can read it, and
// removes it however the process ends.
func (d *DB) readCopy(original *Tx, use func(*Tx) error) error {
	t := &Tx{ctx: original.ctx, conn: connect("", "_pragma=journal_mode(off)"), path: d.path}
	defer t.close()
	err := t.conn.copyFrom(t.ctx, original.conn)
	if err := original.Trusted(err); err != nil {
		return err
	}
	if err := original.Trusted(copySchemaVersion(t, original)); err != nil {
		return err
	}
	if err := t.Exec("BEGIN"); err != nil {
		return err
	}
	if err := d.change(t, noChange); err != nil {
		return err
	}
	d.passOn(t.warnings)
	return use(t)
}

// copySchemaVersion gives a copy the Stamp of its original, so that its totals need not be summed again. It ends the
// original's transaction, since the copy may be of a later moment, and the version must not be older than the copy.
func copySchemaVersion(copied, original *Tx) error {
	if err := original.Exec("ROLLBACK"); err != nil {
		return err
	}
	version, err := One[int64](original, "PRAGMA schema_version")
	if err != nil {
		return err
	}
	return copied.Exec(fmt.Sprintf("PRAGMA schema_version = %d", version))
}
