package db

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tally/tally/store/internal/problem"
)

// Intent is what a Write does about a database that is not there yet.
type Intent int

// The intents.
const (
	// Existing fails with ErrNoData.
	Existing Intent = iota
	// Create makes the database.
	Create
	// CreateLarge also writes the first transaction straight to the file. Through
	// the WAL each page is written twice, and an empty database has no reader to serve.
	CreateLarge
)

const (
	// SQLite turns the cache's size into a number of pages at once, so it is set second.
	setSizes = "PRAGMA page_size = 16384; PRAGMA cache_size = -8000"
	useWAL   = "PRAGMA journal_mode = WAL"
)

// Write runs change in a transaction that holds the write lock, on the latest
// format. If change fails, nothing is kept.
func (d *DB) Write(ctx context.Context, intent Intent, change func(*Tx) error) error {
	if d.path == "" {
		return d.inMemory(ctx, change)
	}
	size, err := d.size()
	if err != nil && (intent == Existing || !errors.Is(err, problem.ErrNoData)) {
		return err
	}
	if _, err := os.Stat(filepath.Dir(d.path)); err != nil {
		return err
	}
	// Finding this out from SQLite would leave files that the owner cannot write.
	if !mayWrite(d.path) {
		return problem.Fail(fs.ErrPermission, problem.Problem{
			File:  d.path,
			Cause: "permission denied: changing the database takes write access to it and to its folder",
		})
	}
	t := &Tx{ctx: ctx, conn: connect(d.path, "mode=rwc&_synchronous=FULL"), path: d.path}
	defer t.conn.close()
	if err := d.lock(t, intent, size); err != nil {
		return d.explain(err)
	}
	if err := d.finish(t, change); err != nil {
		return d.explain(err)
	}
	// The change is safe whether or not these work, and the next write does both again.
	// Closing also checkpoints, but not while another process has the file open.
	_ = retry(ctx, time.Second, func() error { return t.Script([]string{useWAL, "PRAGMA wal_checkpoint(PASSIVE)"}) })
	return nil
}

// Try runs change as Write would on a database that exists, and then rolls it
// back. It waits only briefly for the lock, and leaves the file as it was.
func (d *DB) Try(ctx context.Context, change func(*Tx) error) error {
	if d.path == "" {
		return d.noDatabase()
	}
	if _, err := d.size(); err != nil {
		return err
	}
	if !mayWrite(d.path) {
		return fs.ErrPermission
	}
	t := &Tx{ctx: ctx, conn: connect(d.path, "mode=rw"), path: d.path}
	// Closing rolls back.
	defer t.conn.close()
	err := retry(ctx, min(d.wait, 2*time.Second), func() error { return t.Exec("BEGIN IMMEDIATE") })
	if err == nil {
		err = t.readFormat()
	}
	if err == nil && t.Format == 0 {
		err = d.noDatabase()
	}
	if err == nil {
		err = d.upgrade(t)
	}
	if err == nil {
		err = change(t)
	}
	return d.explain(err)
}

// lock begins the transaction, once the file is known to be tally's or empty.
func (d *DB) lock(t *Tx, intent Intent, size int64) error {
	// Looking through a large file for damage would cost more than the load.
	unverified := size > 0 && size <= 4<<20
	return retry(t.ctx, d.wait, func() error {
		if err := t.readFormat(); err != nil {
			return err
		}
		if t.Format == 0 && intent == Existing {
			return d.noDatabase()
		}
		if t.Format == 0 && intent == CreateLarge {
			if locked, err := lockEmpty(t); locked || err != nil {
				return err
			}
		}
		if unverified {
			if err := t.Verify("quick_check"); err != nil {
				return err
			}
			unverified = false
		}
		return t.Script([]string{setSizes, useWAL, "BEGIN IMMEDIATE"})
	})
}

// lockEmpty begins a transaction without the WAL, unless another process has filled the file first.
func lockEmpty(t *Tx) (locked bool, err error) {
	if err := t.Script([]string{setSizes, "BEGIN EXCLUSIVE"}); err != nil {
		return false, err
	}
	if err := t.readFormat(); err != nil || t.Format == 0 {
		return true, err
	}
	return false, t.Exec("ROLLBACK")
}

// finish upgrades, changes and commits, in a transaction that has begun.
func (d *DB) finish(t *Tx, change func(*Tx) error) error {
	err := d.upgrade(t)
	if err == nil {
		err = change(t)
	}
	if err == nil {
		err = t.ctx.Err()
	}
	t.endQuery()
	// Once it has started, a commit is not interrupted, so its outcome is known.
	t.ctx = context.WithoutCancel(t.ctx)
	if err != nil {
		_ = t.Exec("ROLLBACK")
		return err
	}
	return t.Exec("COMMIT")
}

func (d *DB) inMemory(ctx context.Context, use func(*Tx) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.memory == nil {
		d.memory = connect("", "")
	}
	t := &Tx{ctx: ctx, conn: d.memory}
	if err := t.Script([]string{"PRAGMA query_only = 0", "BEGIN"}); err != nil {
		return err
	}
	return d.explain(d.finish(t, use))
}
