// Package store loads logs into one SQLite file and answers reports from it.
//
// A Store holds nothing open between calls. Any number of them, in any number
// of processes, may use one file: loads take turns, and a report sees all of a
// load or none of it.
//
// Start with the example: New, Store.Load, and then Store.Read, within which a
// Reader prepares and runs reports. Package api has the fields of the plain
// types, such as LoadOptions and Selection.
package store

import (
	"context"
	"time"

	"github.com/tally/tally/store/internal/ask/report"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/upgrade"
	"github.com/tally/tally/store/internal/keep/upkeep"
	"github.com/tally/tally/store/internal/load"
)

// Store is a tally database.
type Store struct {
	db      *db.DB
	purpose load.Purpose
}

// New returns the database in a file, which the first Load creates. A call
// that finds the file locked keeps trying for as long as wait.
func New(path string, wait time.Duration) *Store {
	return &Store{db: db.New(path, wait, aroundWrites{})}
}

// NewInMemory returns an empty database that lasts until it is closed.
// What outgrows a few megabytes goes to a temporary file that has no name.
func NewInMemory() *Store { return &Store{db: db.NewInMemory(aroundWrites{})} }

// NewForReport is NewInMemory for one Load of each table, and then one report with one selection. Ask it nothing else:
// if that report can do without a log's rows, they are summed and not stored.
func NewForReport(d Definition, s Selection) *Store {
	memory := NewInMemory()
	if report.Definition(d).NeedsOnlyAllTimeTotals(s) {
		memory.purpose = load.ForAllTime
	}
	return memory
}

// aroundWrites is what the database does before and after every change.
type aroundWrites struct{}

func (aroundWrites) Before(t *db.Tx, needsUpgrade bool) error {
	if needsUpgrade {
		if err := upgrade.Run(t); err != nil {
			return err
		}
	}
	return upkeep.Before(t)
}

func (aroundWrites) After(t *db.Tx) error { return upkeep.After(t) }

// OnWarning has the Store pass on what an upgrade of the file does to things that the user had added.
func (s *Store) OnWarning(warn func(Problem)) { s.db.Warn = warn }

// Close frees a database in memory. It does nothing to one in a file.
func (s *Store) Close() error {
	s.db.Close()
	return nil
}

// Owns reports whether a path is the database or a file that SQLite keeps
// beside it. Even opening one of those in this process would drop its locks.
func (s *Store) Owns(path string) bool { return s.db.Owns(path) }

// Check runs SQLite's integrity checks, and compares the schema with tally's
// and every derived table with the five. It returns what Repair can put right.
// Damage that Repair cannot is an error.
func (s *Store) Check(ctx context.Context) (faults []string, err error) {
	err = s.db.Read(ctx, func(t *db.Tx) error {
		faults, err = upkeep.Check(t)
		return t.Trusted(err)
	})
	return faults, err
}

// Repair is Check, after which it rebuilds the derived tables, views, indexes
// and triggers if anything is wrong with them. It returns what was. If nothing
// is, it does what Settle does.
func (s *Store) Repair(ctx context.Context) (faults []string, err error) {
	faults, err = s.Check(ctx)
	if faults != nil {
		return faults, s.db.Write(ctx, db.Existing, upkeep.Rebuild)
	}
	if err == nil {
		s.Settle(ctx)
	}
	return nil, err
}

// Settle takes in what was edited by hand, if the file can be written at once.
// Reports do not need that. The views are quick again after it, and have what
// SQL cannot work out: the words of any title, and that Ö is ö.
func (s *Store) Settle(ctx context.Context) {
	var isDue bool
	_ = s.db.Read(ctx, func(t *db.Tx) (err error) {
		isDue, err = upkeep.IsDue(t)
		return t.Trusted(err)
	})
	if isDue {
		s.db.Settle(ctx)
	}
}

// LatestFormat returns the format that a write leaves a database in: its user_version.
func LatestFormat() int { return db.Latest }
