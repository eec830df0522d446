package db

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tally/tally/store/problem"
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
	// Without fullfsync, macOS reports a sync before the drive has the data.
	settings = "PRAGMA page_size = 16384; PRAGMA cache_size = -8000; PRAGMA fullfsync = 1"
	useWAL   = "PRAGMA journal_mode = WAL"
)

// Write runs change in a transaction that holds the write lock, on the latest
// format. If change fails, nothing is kept.
func (d *DB) Write(ctx context.Context, intent Intent, change func(*Tx) error) error {
	if d.path == "" {
		return d.inMemory(ctx, change)
	}
	return d.write(ctx, intent, d.wait, change)
}

// Settle does what is due before any write, if the file can be written just now.
func (d *DB) Settle(ctx context.Context) {
	if d.path != "" {
		_ = d.write(ctx, Existing, min(d.wait, 200*time.Millisecond), func(*Tx) error { return nil })
	}
}

func (d *DB) write(ctx context.Context, intent Intent, wait time.Duration, change func(*Tx) error) error {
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
	defer t.close()
	if err := d.lock(t, intent, wait, size); err != nil {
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
	if _, err := d.size(); err != nil {
		return err
	}
	if !mayWrite(d.path) {
		return fs.ErrPermission
	}
	t := &Tx{ctx: ctx, conn: connect(d.path, "mode=rw"), path: d.path}
	defer t.close()
	if err := retry(ctx, min(d.wait, 2*time.Second), func() error { return t.Exec("BEGIN IMMEDIATE") }); err != nil {
		return d.explain(err)
	}
	if format, err := t.format(); format == 0 {
		return d.explain(cmp.Or(err, d.noDatabase()))
	}
	return d.explain(d.change(t, change))
}

// lock begins the transaction, once the file is known to be tally's or empty.
func (d *DB) lock(t *Tx, intent Intent, wait time.Duration, size int64) error {
	// Looking through a large file for damage would cost more than the load.
	unverified := size > 0 && size <= 4<<20
	return retry(t.ctx, wait, func() error {
		format, err := t.format()
		if err != nil {
			return err
		}
		if format == 0 && intent == Existing {
			return d.noDatabase()
		}
		if format == 0 && intent == CreateLarge {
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
		return t.Script([]string{settings, useWAL, "BEGIN IMMEDIATE"})
	})
}

// lockEmpty begins a transaction without the WAL, unless another process has filled the file first.
func lockEmpty(t *Tx) (locked bool, err error) {
	if err := t.Script([]string{settings, "BEGIN EXCLUSIVE"}); err != nil {
		return false, err
	}
	if format, err := t.format(); format == 0 {
		return true, err
	}
	return false, t.Exec("ROLLBACK")
}

// change upgrades the file if need be, and makes a change between the two halves of its upkeep.
func (d *DB) change(t *Tx, change func(*Tx) error) error {
	format, err := t.format()
	if err != nil {
		return err
	}
	if format < Latest {
		if err := t.upgrade(format); err != nil {
			return err
		}
	}
	if err := d.upkeep.Before(t, format < Latest); err != nil {
		return err
	}
	if err := t.mendHeader(); err != nil {
		return err
	}
	if err := change(t); err != nil {
		return err
	}
	return d.upkeep.After(t)
}

// finish makes a change and commits, in a transaction that has begun.
func (d *DB) finish(t *Tx, change func(*Tx) error) error {
	err := cmp.Or(d.change(t, change), t.ctx.Err())
	t.endQuery()
	// Once it has started, a commit is not interrupted, so its outcome is known.
	t.ctx = context.WithoutCancel(t.ctx)
	if err != nil {
		_ = t.Exec("ROLLBACK")
		return err
	}
	if err := t.Exec("COMMIT"); err != nil {
		return err
	}
	d.passOn(t.warnings)
	return nil
}

func (d *DB) inMemory(ctx context.Context, use func(*Tx) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.memory == nil {
		d.memory = connectToMemory()
	}
	t := &Tx{ctx: ctx, conn: d.memory}
	if err := t.Exec("BEGIN"); err != nil {
		return err
	}
	return d.explain(d.finish(t, use))
}
