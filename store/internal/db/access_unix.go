//go:build unix

package db

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// mayWrite reports whether this user may write the file, or create it, and
// the files that SQLite puts beside it.
func mayWrite(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	err := unix.Access(path, unix.W_OK)
	return (err == nil || errors.Is(err, unix.ENOENT)) && unix.Access(filepath.Dir(path), unix.W_OK) == nil
}

// lockShared takes SQLite's own SHARED lock, which lasts until the file is closed.
func lockShared(file *os.File) error {
	const first, size = 1<<30 + 2, 510
	err := unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: unix.F_RDLCK, Start: first, Len: size})
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return errTryAgain
	}
	// A file system without locks has no writers that SQLite could serve.
	return nil
}
