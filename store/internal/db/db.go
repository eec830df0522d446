package db

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/tally/tally/store/problem"
)

// DB is a database. One in a file holds nothing open between transactions.
type DB struct {
	// Warn, if set, is told what an upgrade did to things that the user had added.
	Warn func(problem.Problem)

	// path is empty for a database in memory.
	path   string
	wait   time.Duration
	upkeep Upkeep

	// A database in memory lives in its one connection, which mu guards.
	mu     sync.Mutex
	memory *connection
}

// Upkeep brings the tables that derive from others up to date, around every change.
type Upkeep interface {
	// Before is told whether the database is new or has an earlier format. It must Migrate one of an earlier format.
	Before(t *Tx, needsUpgrade bool) error
	After(t *Tx) error
}

// New returns the database in a file. A transaction waits for a lock as long as wait.
func New(path string, wait time.Duration, upkeep Upkeep) *DB {
	return &DB{path: Absolute(path), wait: wait, upkeep: upkeep}
}

// NewInMemory returns an empty database that lasts until it is closed.
func NewInMemory(upkeep Upkeep) *DB { return &DB{upkeep: upkeep} }

// Empty returns a database in memory that has the same Upkeep as this one.
func (d *DB) Empty() *DB { return NewInMemory(d.upkeep) }

// Close frees a database in memory.
func (d *DB) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.memory != nil {
		d.memory.close()
		d.memory = nil
	}
}

// Owns reports whether a path is the database or a file that SQLite keeps beside it.
func (d *DB) Owns(path string) bool {
	if d.isInMemory() {
		return false
	}
	path = Absolute(path)
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		if isSameFile(path, d.path+suffix) {
			return true
		}
	}
	return false
}

func (d *DB) isInMemory() bool { return d.path == "" }

// size returns the file's size in bytes. It fails with ErrNoData if there is no file.
func (d *DB) size() (int64, error) {
	info, err := os.Stat(d.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0, noDatabase(d.path)
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, problem.Fail(nil, problem.Problem{File: d.path, Cause: "not a file", Remedies: otherFile})
	}
	return info.Size(), nil
}

// passOn gives the warnings of an upgrade to Warn.
func (d *DB) passOn(warnings []problem.Problem) {
	if d.Warn == nil {
		return
	}
	for _, warning := range warnings {
		d.Warn(warning)
	}
}

// isSameFile reports whether two paths are equal, or lead to one file.
func isSameFile(a, b string) bool {
	if a == b {
		return true
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Absolute gives a file one name, whichever way its folder was reached.
func Absolute(path string) string {
	if wd, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		// Join would resolve ".." before the links that it may follow.
		path = wd + string(filepath.Separator) + path
	}
	dir, name := filepath.Split(path)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return filepath.Join(dir, name)
}
