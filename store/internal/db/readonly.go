package db

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A user who may not write the database must not open it as usual: SQLite would make -wal and -shm files that belong
// to that user, and the owner's next write would fail. So such a user opens it in one of these modes.
const (
	// besideWriter uses the files that a writer has made.
	besideWriter = "mode=ro&readonly_shm=1"
	// asImmutable makes no file and takes no lock. What it reads holds only if the database is unchanged afterwards.
	asImmutable = "mode=ro&immutable=1"
)

// readOnlyFile is a database that this user may not write. It must be closed after the connection to it, since
// closing any descriptor of a file drops all of this process's locks on it.
type readOnlyFile struct {
	file *os.File
	// path has its links resolved, as SQLite's own has.
	path string
	// opened describes the file as it was at first.
	opened fs.FileInfo
}

func openReadOnly(path string) (_ *readOnlyFile, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = file.Close()
		}
	}()
	// While this lock is held, no writer removes the files that it has made.
	if err := lockShared(file); err != nil {
		return nil, err
	}
	opened, err := file.Stat()
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	return &readOnlyFile{file: file, path: resolved, opened: opened}, nil
}

func (f *readOnlyFile) close() { _ = f.file.Close() }

// hasWriter reports whether a change may be on its way. Each passes through the WAL or the journal before it
// reaches the file.
func (f *readOnlyFile) hasWriter() bool {
	if wal, err := os.Stat(f.path + "-wal"); err == nil && wal.Size() > 0 {
		return true
	}
	return readJournal(f.path).isInUse()
}

// coarsestFileTime is the step in which FAT keeps a file's time. Two changes within it may leave the same time.
const coarsestFileTime = 2 * time.Second

// mayHaveChanged reports whether the file may have been written since it was opened.
func (f *readOnlyFile) mayHaveChanged() bool {
	now, err := f.file.Stat()
	if err != nil {
		return true
	}
	if now.Size() != f.opened.Size() || !now.ModTime().Equal(f.opened.ModTime()) {
		return true
	}
	timeMayHideChange := time.Since(f.opened.ModTime()) < coarsestFileTime
	return timeMayHideChange && f.hasWriter()
}
