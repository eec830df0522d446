package load

import (
	"context"
	"errors"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/problem"
)

// Feed is a source's files, and how to read them. store.Feed documents it.
type Feed struct {
	Table, Folder string
	Inputs        []Input
	Options       Options
	Once          Mode
	DryRun        bool
}

// Outcome is what became of a file that an update had to read.
type Outcome struct {
	Result
	Err error
}

// Update loads those of a feed's files that have changed. A file that is refused does not stop the others.
func Update(ctx context.Context, database *db.DB, feed Feed, report func(Outcome)) error {
	u := &updater{ctx: ctx, database: database, feed: feed, source: cell.Key(feed.Options.Source)}
	err := database.Read(ctx, func(t *db.Tx) (err error) {
		u.stamps, err = ledger.Stamps(t, u.source)
		return t.Trusted(err)
	})
	exists := !errors.Is(err, problem.ErrNoData)
	if err != nil && exists {
		return err
	}
	if !exists && feed.DryRun {
		u.database, u.feed.DryRun = db.NewInMemory(), false
		defer u.database.Close()
	}
	due, gone := u.due()
	if exists && due == nil && gone == nil {
		return nil
	}
	u.gone = byBytes(u.stamps, gone)
	u.countFiles(len(due))
	// The first batch may be empty, and only create the database or forget the files that are gone.
	for {
		done, err := u.batch(due, gone)
		if err != nil {
			return err
		}
		for _, it := range done {
			if it.outcome != nil {
				report(*it.outcome)
			}
		}
		due, gone = due[len(done):], nil
		if len(due) == 0 {
			return nil
		}
	}
}

// updater is one Update under way.
type updater struct {
	ctx      context.Context
	database *db.DB
	feed     Feed
	source   string
	// stamps are as they were when the update began.
	stamps map[string]ledger.Stamp
	// gone holds, by their bytes, the stamps of the files that are no longer there.
	gone map[uint64]ledger.Stamp
	// firstLoad is the lowest id that a load of this update can have, once that is known.
	firstLoad int64

	// advance is called when a file has been read, and again when it is stored.
	advance func()
}

// due returns the files that are new, changed or refused, and the keys of those that are gone.
func (u *updater) due() (due []*item, gone []string) {
	present := map[string]bool{}
	for _, in := range u.feed.Inputs {
		it := newItem(u.feed, in)
		if !present[it.key] && !it.looksUnchanged(u.stamps[it.key]) {
			due = append(due, it)
		}
		present[it.key] = true
	}
	for key := range u.stamps {
		if !present[key] {
			gone = append(gone, key)
		}
	}
	return due, gone
}

// countFiles sets advance. With several files, the progress is through them and not through each.
func (u *updater) countFiles(files int) {
	u.advance = func() {}
	progress := u.feed.Options.Progress
	if progress == nil || files <= 1 {
		return
	}
	u.feed.Options.Progress = nil
	var steps int64
	u.advance = func() {
		steps++
		progress("updating "+u.feed.Options.Source, steps, int64(2*files))
	}
}
