package db

import (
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
	// CreateLarge also writes the first transaction straight to the file. Through the WAL each page is written twice,
	// and an empty database has no reader to serve.
	CreateLarge
)

const (
	// SQLite turns the cache's size into a number of pages at once, so it is set second.
	// Without fullfsync, macOS reports a sync before the drive has the data.
	settings = "PRAGMA page_size = 16384; PRAGMA cache_size = -8000; PRAGMA fullfsync = 1"
	useWAL   = "PRAGMA journal_mode = WAL"
)

// These bound the wait for a lock, in work that can be left undone.
const (
	// settleWait is too short to notice, since a report is waiting and is right in any case.
	settleWait = 200 * time.Millisecond
	// tryWait outlasts a small load. Someone is watching a dry run, and should not wait for a large one.
	tryWait = 2 * time.Second
	// checkpointWait follows a change that is already safe.
	checkpointWait = time.Second
)

// Write runs change in a transaction that holds the write lock, on the latest format. If change fails, nothing is
// kept.
func (d *DB) Write(ctx context.Context, intent Intent, change func(*Tx) error) error {
	if d.isInMemory() {
		return d.writeInMemory(ctx, change)
	}
	return d.writeFile(ctx, intent, d.wait, change)
}

// Settle does the upgrade and the upkeep that are due before any write, if the file can be written at once.
func (d *DB) Settle(ctx context.Context) {
	if !d.isInMemory() {
		_ = d.writeFile(ctx, Existing, min(d.wait, settleWait), noChange)
	}
}

func noChange(*Tx) error { return nil }

// Try runs change as Write would on a database that exists, and then rolls it back. It waits only briefly for the
// lock, and leaves the file as it was.
func (d *DB) Try(ctx context.Context, change func(*Tx) error) error {
	if _, err := d.size(); err != nil {
		return err
	}
	if !mayWrite(d.path) {
		return fs.ErrPermission
	}
	t := &Tx{ctx: ctx, conn: connect(d.path, "mode=rw"), path: d.path}
	defer t.close()
	begin := func() error { return t.Exec("BEGIN IMMEDIATE") }
	if err := retry(ctx, min(d.wait, tryWait), begin); err != nil {
		return d.explain(err)
	}
	format, err := t.Format()
	if err != nil {
		return d.explain(err)
	}
	if format == 0 {
		return noDatabase(d.path)
	}
	return d.explain(d.change(t, change))
}

func (d *DB) writeInMemory(ctx context.Context, change func(*Tx) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.memory == nil {
		d.memory = connectToMemory()
	}
	t := &Tx{ctx: ctx, conn: d.memory}
	if err := t.Exec("BEGIN"); err != nil {
		return err
	}
	return d.explain(d.changeAndCommit(t, change))
}

func (d *DB) writeFile(ctx context.Context, intent Intent, wait time.Duration, change func(*Tx) error) error {
	size, err := d.size()
	willCreate := intent != Existing && errors.Is(err, problem.ErrNoData)
	if err != nil && !willCreate {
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
	lock := &writeLock{tx: t, intent: intent, needsCheck: isWorthChecking(size)}
	if err := retry(ctx, wait, lock.take); err != nil {
		return d.explain(err)
	}
	if err := d.changeAndCommit(t, change); err != nil {
		return d.explain(err)
	}
	// The change is safe whether or not these work, and the next write does both again.
	// Closing also checkpoints, but not while another process has the file open.
	_ = retry(ctx, checkpointWait, func() error {
		return t.Script([]string{useWAL, "PRAGMA wal_checkpoint(PASSIVE)"})
	})
	return nil
}

// changeAndCommit ends a transaction that has begun: with the change made, or else rolled back.
func (d *DB) changeAndCommit(t *Tx, change func(*Tx) error) error {
	if err := d.change(t, change); err != nil {
		t.rollBack()
		return err
	}
	if err := t.commit(); err != nil {
		return err
	}
	d.passOn(t.warnings)
	return nil
}

// change upgrades the file if need be, and makes a change between the two halves of its upkeep.
func (d *DB) change(t *Tx, change func(*Tx) error) error {
	format, err := t.Format()
	if err != nil {
		return err
	}
	if format == 0 {
		if err := t.createSchema(); err != nil {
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
