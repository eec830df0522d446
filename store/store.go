// Package store loads logs into one SQLite file and answers reports from it.
//
// A Store holds nothing open between calls. Any number of them, in any number
// of processes, may use one file: loads take turns, and a report sees all of a
// load or none of it.
package store

import (
	"os"
	"path/filepath"
	"sync"
	"time"
)

// Store is a tally database.
type Store struct {
	path string // empty for a database in memory
	wait time.Duration

	// A database in memory lives in its one connection.
	mu     sync.Mutex
	memory *connection
}

// New returns the database in a file, which the first Load creates. A call
// that finds the file locked keeps trying for as long as wait.
func New(path string, wait time.Duration) *Store {
	return &Store{path: absolute(path), wait: wait}
}

// NewInMemory returns an empty database that lasts until it is closed.
func NewInMemory() *Store { return &Store{} }

// Close frees a database in memory. It does nothing to one in a file.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.memory != nil {
		s.memory.close()
		s.memory = nil
	}
	return nil
}

// Owns reports whether a path is the database or a file that SQLite keeps
// beside it. Even opening one of those in this process would drop its locks.
func (s *Store) Owns(path string) bool {
	if s.path == "" {
		return false
	}
	theirs, _ := os.Stat(path)
	for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
		if ours, err := os.Stat(s.path + suffix); err == nil && os.SameFile(ours, theirs) || absolute(path) == s.path+suffix {
			return true
		}
	}
	return false
}

// absolute gives a file one name, whichever way its folder was reached.
func absolute(path string) string {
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
