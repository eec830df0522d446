package store

import (
	"context"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/ask/status"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/load"
)

// Feed is the files of a source in tally.toml, and how to read them.
type Feed = api.Feed

// Update loads those of a feed's files that are new or have changed, or whose options have,
// and creates the database if need be. It calls report for each file that it read: with what
// was stored, or with why the file was refused. A refused file does not stop the others.
func (s *Store) Update(ctx context.Context, f Feed, report func(Loaded, error)) error {
	return s.Updater(nil).Update(ctx, f, report)
}

// Updater updates several feeds as one command. What a file of one feed proves of a till's columns then holds for the
// files of them all, in whatever order they are updated.
type Updater struct{ updates *load.Updates }

// Updater returns an Updater for some feeds, each with a source's name of its own. It loads none of them yet.
func (s *Store) Updater(feeds []Feed) *Updater { return &Updater{load.NewUpdates(s.db, feeds)} }

// Update is [Store.Update] for one of the feeds.
func (u *Updater) Update(ctx context.Context, f Feed, report func(Loaded, error)) error {
	return u.updates.Update(ctx, f, report)
}

// ClaimOutputs remembers that some files are written from the database, and so are not input.
func (s *Store) ClaimOutputs(ctx context.Context, files []string) error {
	return load.ClaimOutputs(ctx, s.db, files)
}

// Outputs returns the files that have been claimed, as they are stored. See Locate.
func (r *Reader) Outputs() ([]string, error) {
	files, err := ledger.Outputs(r.tx)
	return files, r.tx.Trusted(err)
}

type (
	// Watch is what is expected of a source.
	Watch = api.Watch
	// Standing is how one kiosk or runner of a source stands.
	Standing = api.Standing
)

// The states of a Standing.
const (
	StateOK     = api.StateOK
	StateStale  = api.StateStale
	StateFailed = api.StateFailed
	StateEmpty  = api.StateEmpty
)

// Status returns how some sources stand on the day of now, in the database's time zone.
func (r *Reader) Status(watches []Watch, now time.Time) ([]Standing, error) {
	now, err := r.Local(now)
	if err != nil {
		return nil, err
	}
	standings, err := status.Of(r.tx, watches, now.Format(time.DateOnly))
	return standings, r.tx.Trusted(err)
}
