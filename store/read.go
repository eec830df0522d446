package store

import (
	"context"
	"os"
	"path/filepath"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// Reader is the database as it was at one moment.
type Reader struct {
	tx
	store *Store
	// unchanged returns errTryAgain if what has been read cannot be trusted.
	unchanged func() error
	// open is the last Result's cursor.
	open *cursor
	// shadowed is set while temporary tables hide real ones.
	shadowed bool
}

func (r *Reader) serve(use func(*Reader) error) error {
	defer func() { _ = r.open.close() }()
	if err := use(r); err != nil {
		return err
	}
	// A database in memory keeps its connection, and so would keep the copies.
	return r.shadow(nil)
}

// ready ends the last Result, which would otherwise hold the one connection.
func (r *Reader) ready() tx {
	_ = r.open.close()
	return r.tx
}

// Read calls use with a view of the database that no load can change. It never
// waits for a load, and needs only permission to read the file.
//
// If a method of the Reader returns an error, use must return it, and may be
// called again. So it should print nothing until it has its last Result.
func (s *Store) Read(ctx context.Context, use func(*Reader) error) error {
	if s.path == "" {
		return s.inMemory(ctx, func(t tx) error {
			return (&Reader{tx: t, store: s, unchanged: func() error { return nil }}).serve(use)
		})
	}
	if _, err := s.stat(); err != nil {
		return err
	}
	// What holds a reader up is another process opening or closing the file, which is soon over.
	return s.explain(retry(ctx, time.Now().Add(max(s.wait, 5*time.Second)), func() error { return s.readOnce(ctx, use) }))
}

func (s *Store) readOnce(ctx context.Context, use func(*Reader) error) (err error) {
	if s.isBeingCreated() {
		return s.noDatabase()
	}
	// With mode=ro the owner would leave the -wal and -shm files behind.
	mode, r := "mode=rw", &Reader{store: s, unchanged: func() error { return nil }}
	if !mayWrite(s.path) {
		guest, err := os.Open(s.path)
		if err != nil {
			return err
		}
		defer guest.Close()
		if mode, r.unchanged, err = readAsGuest(guest); err != nil {
			return err
		}
	}
	r.tx = tx{ctx, connect(s.path, mode+"&_query_only=1")}
	defer r.conn.close()
	version := 0
	if err = r.exec("BEGIN"); err == nil {
		version, err = s.version(r.tx)
	}
	switch code := resultCode(err); {
	case (code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_READONLY) && mode == guestBesideWriter:
		// The writer has made its -wal file, and not yet filled its -shm.
		return errTryAgain
	case err == nil && version == schemaVersion:
		return r.serve(use)
	case r.unchanged() != nil:
		return errTryAgain
	case err != nil:
		return err
	case version == 0:
		return s.noDatabase()
	}
	r.conn.close()
	if err := s.write(ctx, existing, func(tx) error { return nil }); err != nil {
		return err
	}
	return errTryAgain
}

const guestBesideWriter = "mode=ro&readonly_shm=1"

// readAsGuest chooses how a user without write access opens the file. Opened
// as usual, it would get -wal and -shm files that its owner cannot write.
func readAsGuest(file *os.File) (mode string, unchanged func() error, err error) {
	// While this lock is held, no writer removes the files that it has made.
	if err := lockShared(file); err != nil {
		return "", nil, err
	}
	before, err := file.Stat()
	if err != nil {
		return "", nil, err
	}
	path, err := filepath.EvalSymlinks(file.Name())
	if err != nil {
		return "", nil, err
	}
	hasWriter := func() bool {
		// Every change passes through one of these before it reaches the file.
		for _, suffix := range []string{"-wal", "-journal"} {
			if info, err := os.Stat(path + suffix); err == nil && info.Size() > 0 {
				return true
			}
		}
		return false
	}
	if hasWriter() {
		return guestBesideWriter, func() error { return nil }, nil
	}
	return "mode=ro&immutable=1", func() error {
		// A file's time can be too coarse to show a change made just after another.
		now, err := file.Stat()
		recent := time.Since(before.ModTime()) < 2*time.Second
		if err != nil || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime()) || recent && hasWriter() {
			return errTryAgain
		}
		return nil
	}, nil
}

// trusted returns err, unless a writer may have been the cause of it or of its absence.
func (r *Reader) trusted(err error) error {
	if changed := r.unchanged(); changed != nil {
		return changed
	}
	return err
}
