//go:build unix

package db

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// mayWrite reports whether this user may write the file, or create it, and the files that SQLite puts beside it.
func mayWrite(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if unix.Access(filepath.Dir(path), unix.W_OK) != nil {
		return false
	}
	err := unix.Access(path, unix.W_OK)
	return err == nil || errors.Is(err, unix.ENOENT)
}

// These are the bytes of a database that SQLite locks for reading: SHARED_FIRST and SHARED_SIZE in its source.
const (
	sharedLockStart  = 1<<30 + 2
	sharedLockLength = 510
)

// lockShared takes SQLite's own SHARED lock, which lasts until the file is closed.
func lockShared(file *os.File) error {
	lock := unix.Flock_t{Type: unix.F_RDLCK, Start: sharedLockStart, Len: sharedLockLength}
	err := unix.FcntlFlock(file.Fd(), unix.F_SETLK, &lock)
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return errTryAgain
	}
	// Any other error is from a file system without locks, which has no writers that SQLite could serve.
	return nil
}
