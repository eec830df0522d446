package db

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Scrub leaves no byte of what has been deleted: in the file's pages, its write-ahead log or an old journal. It writes
// the whole file anew. It fails with ErrLocked if another program goes on reading or writing for the whole of the wait.
func (d *DB) Scrub(ctx context.Context) error {
	if d.isInMemory() {
		return nil
	}
	t := &Tx{ctx: ctx, conn: connect(d.path, "mode=rw&_synchronous=FULL"), path: d.path}
	defer t.close()
	if err := retry(ctx, d.wait, t.vacuum); err != nil {
		return d.explain(err)
	}
	// VACUUM reorders the schema, which the upkeep puts right.
	if err := d.Write(ctx, Existing, noChange); err != nil {
		return err
	}
	if err := retry(ctx, d.wait, t.emptyLog); err != nil {
		return d.explain(err)
	}
	return t.removeOldJournal()
}

func (t *Tx) vacuum() error {
	// A user's ANALYZE copies some entries of each index into this table.
	hasSamples, err := t.Has("sqlite_stat4")
	if err != nil {
		return err
	}
	if hasSamples {
		if err := t.Exec("DELETE FROM sqlite_stat4"); err != nil {
			return err
		}
	}
	return t.Script([]string{settings, "VACUUM"})
}

// emptyLog copies all of the write-ahead log into the file, and cuts the log to nothing. A reader stops both.
func (t *Tx) emptyLog() error {
	outcome, err := One[struct{ Busy, Log, Checkpointed int }](t, "PRAGMA wal_checkpoint(TRUNCATE)")
	if err == nil && outcome.Busy != 0 {
		return errTryAgain
	}
	return err
}

// removeOldJournal removes the journal that another program has left under journal_mode=PERSIST. It is not in use,
// since the file cannot leave WAL mode while this connection is open.
func (t *Tx) removeOldJournal() error {
	mode, err := One[string](t, "PRAGMA journal_mode")
	if err != nil || mode != "wal" {
		return err
	}
	path, err := filepath.EvalSymlinks(t.path)
	if err != nil {
		return err
	}
	if err := os.Remove(path + "-journal"); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
