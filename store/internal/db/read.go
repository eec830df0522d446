package db

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/internal/problem"
)

// Read calls use with the database as it is at one moment, in whatever format
// it has. It changes nothing, waits for no load, and needs only the right to
// read. It may call use again, if use returns an error from Trusted or Query.
func (d *DB) Read(ctx context.Context, use func(*Tx) error) error {
	if d.path == "" {
		return d.readInMemory(ctx, use)
	}
	if _, err := d.size(); err != nil {
		return err
	}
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

// readInMemory rolls back, which also drops any temporary tables that use has made.
func (d *DB) readInMemory(ctx context.Context, use func(*Tx) error) error {
	if err := d.inMemory(ctx, func(*Tx) error { return nil }); err != nil {
		return err
	}
	done := errors.New("the read is over")
	if err := d.inMemory(ctx, func(t *Tx) error { return cmp.Or(use(t), done) }); !errors.Is(err, done) {
		return err
	}
	return nil
}

var errNeedsOwner = errors.New("a change was interrupted, and the journal beside the file must be rolled back before it can be read")

func (d *DB) readOnce(ctx context.Context, use func(*Tx) error) error {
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
	t.conn = connect(d.path, mode+"&_query_only=1")
	defer t.conn.close()
	defer t.endQuery()
	err := t.Exec("BEGIN")
	if err == nil {
		err = t.readFormat()
	}
	code := resultCode(err)
	switch {
	case mode == guestBesideWriter && (code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_READONLY):
		return errNeedsOwner
	case err != nil:
		return t.Trusted(err)
	case t.Format == 0:
		return t.Trusted(d.noDatabase())
	}
	return use(t)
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
