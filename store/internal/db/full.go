package db

import (
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/tally/tally/store/internal/spool"
)

// This file tells a full folder for temporary files from a full disk under the database. SQLite has one error for both.

// temporaryFolder returns where SQLite puts its temporary files: the first folder of its own list that exists.
func temporaryFolder() string {
	if runtime.GOOS == "windows" {
		return os.TempDir()
	}
	for _, folder := range []string{os.Getenv("SQLITE_TMPDIR"), os.Getenv("TMPDIR"), "/var/tmp", "/usr/tmp", "/tmp"} {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			return folder
		}
	}
	return "."
}

func temporaryFolderIsFull() error {
	return (&spool.Error{Folder: temporaryFolder(), Err: syscall.ENOSPC}).Explained()
}

// hasMoreRoomThan reports whether the database is in memory, or on another disk than a folder and one with more room.
// SQLite may already have freed what filled a disk, so neither need be full by now.
func (d *DB) hasMoreRoomThan(folder string) bool {
	if d.isInMemory() {
		return true
	}
	own, other := diskOf(filepath.Dir(d.path)), diskOf(folder)
	return own != nil && other != nil && own.device != other.device && own.freeBytes > other.freeBytes
}

// disk is a file system.
type disk struct{ device, freeBytes uint64 }
