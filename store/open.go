package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/tally/tally/migrations"
)

// The migrations set both in the file's header. goose's own table cannot be
// asked, because asking it writes.
const (
	applicationID = 1952541817
	schemaVersion = 5
)

// version returns the schema's version, or 0 for an empty file. It refuses
// another program's database, and a later tally's.
func (s *Store) version(t tx) (int, error) {
	header, err := one[struct{ Application, Version, Objects int }](t, `
		SELECT application_id AS application, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS objects
		FROM pragma_application_id, pragma_user_version`)
	switch {
	case err != nil || header.Application|header.Version|header.Objects == 0:
		return 0, err
	case header.Application != applicationID || header.Version < 1:
		return 0, failure(nil, Problem{File: s.path, Cause: "not a tally database", Hint: "name another file with --db"})
	case header.Version > schemaVersion:
		return 0, failure(nil, Problem{
			File:  s.path,
			Cause: fmt.Sprintf("written by a newer tally: its format is version %d, and this tally knows up to %d", header.Version, schemaVersion),
			Hint:  "upgrade tally",
		})
	}
	return header.Version, nil
}

func (s *Store) noDatabase() error {
	return failure(ErrNoData, Problem{
		File:  s.path,
		Cause: "no such database",
		Hint:  "`tally load TABLE FILE` creates it; --db or $TALLY_DB names another",
	})
}

// stat returns the size of the database file.
func (s *Store) stat() (size int64, err error) {
	info, err := os.Stat(s.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0, s.noDatabase()
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, failure(nil, Problem{File: s.path, Cause: "not a file", Hint: "--db takes the path of a database file"})
	}
	return info.Size(), nil
}

// intent is what a write may do to a database that is not there yet.
type intent int

const (
	existing intent = iota // nothing
	create
	// createLarge also writes the first transaction straight to the file. Through
	// the WAL each page is written twice, and an empty database has no reader to serve.
	createLarge
)

// write runs change in a transaction that holds the write lock, on a schema
// that is up to date. If change fails, nothing is kept.
func (s *Store) write(ctx context.Context, intent intent, change func(tx) error) error {
	if s.path == "" {
		return s.inMemory(ctx, change)
	}
	size, err := s.stat()
	if err != nil && (intent == existing || !errors.Is(err, ErrNoData)) {
		return err
	}
	if _, err := os.Stat(filepath.Dir(s.path)); err != nil {
		return err
	}
	// Finding this out from SQLite would leave files that the owner cannot write.
	if !mayWrite(s.path) {
		return failure(fs.ErrPermission, Problem{File: s.path, Cause: "permission denied: changing the database takes write access to it and to its folder"})
	}
	t := tx{ctx, connect(s.path, "mode=rwc&_synchronous=FULL")}
	defer t.conn.close()
	err = retry(ctx, time.Now().Add(s.wait), func() error {
		version, err := s.version(t)
		switch {
		case err != nil:
			return err
		case version == 0 && intent == existing:
			return s.noDatabase()
		case version == 0 && intent == createLarge:
			if err := t.script([]string{setPageSize, "BEGIN EXCLUSIVE"}); err != nil {
				return err
			}
			if version, err = s.version(t); version == 0 {
				return err
			}
			if err := t.exec("ROLLBACK"); err != nil {
				return err
			}
		}
		if err := s.refuseDamage(t, size); err != nil {
			return err
		}
		size = 0
		return t.script([]string{setPageSize, useWAL, "BEGIN IMMEDIATE"})
	})
	if err == nil {
		err = s.commit(t, change)
	}
	if err == nil {
		// The change is safe whether or not these work, and the next write does both again.
		// Closing also checkpoints, but not while another process has the file open.
		_ = retry(ctx, time.Now().Add(time.Second), func() error { return t.script([]string{useWAL, "PRAGMA wal_checkpoint(PASSIVE)"}) })
	}
	return s.explain(err)
}

const (
	setPageSize = "PRAGMA page_size = 16384"
	useWAL      = "PRAGMA journal_mode = WAL"
)

// isBeingCreated reports whether a createLarge write is under way, or was
// killed. Its rollback journal then says that the file started with no pages.
func (s *Store) isBeingCreated() bool {
	path, _ := filepath.EvalSymlinks(s.path)
	journal, err := os.Open(path + "-journal")
	if err != nil {
		return false
	}
	defer journal.Close()
	var header [20]byte
	_, err = io.ReadFull(journal, header[:])
	return err == nil && binary.BigEndian.Uint32(header[16:]) == 0
}

// refuseDamage looks through a small database before it is written to. In a
// large one that would cost more than the load, and is left to Check.
func (s *Store) refuseDamage(t tx, size int64) error {
	if size == 0 || size > 4<<20 {
		return nil
	}
	return s.verify(t, "quick_check")
}

func (s *Store) verify(t tx, pragma string) error {
	fault, err := one[string](t, "PRAGMA "+pragma+"(1)")
	if err != nil || fault == "ok" {
		return err
	}
	return failure(nil, Problem{File: s.path, Cause: "the database is damaged: " + fault, Hint: restoreHint})
}

// commit finishes a transaction that has begun.
func (s *Store) commit(t tx, change func(tx) error) error {
	version, err := s.version(t)
	if err == nil && version < schemaVersion {
		err = migrate(t)
	}
	if err == nil {
		err = change(t)
	}
	if err == nil {
		err = t.ctx.Err()
	}
	// Once it has started, a commit is not interrupted, so its outcome is known.
	if t.ctx = context.WithoutCancel(t.ctx); err != nil {
		_ = t.exec("ROLLBACK")
		return err
	}
	return t.exec("COMMIT")
}

// migrate runs goose inside the open transaction, which is what keeps two
// processes from applying a migration twice.
func migrate(t tx) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, t.conn.DB.DB, migrations.FS,
		goose.WithIsolateDDL(true), goose.WithDisableGlobalRegistry(true))
	if err == nil {
		_, err = provider.Up(t.ctx)
	}
	return err
}

func (s *Store) inMemory(ctx context.Context, use func(tx) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.memory == nil {
		s.memory = connect("", "")
	}
	t := tx{ctx, s.memory}
	if err := t.script([]string{"PRAGMA query_only = 0", "BEGIN"}); err != nil {
		return err
	}
	return s.explain(s.commit(t, use))
}
