package load

import (
	"context"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
)

// Updates is the updates of one command. Each stores its files some at a time. What one file of sales proves of its
// columns holds for all of them, whichever is stored first.
type Updates struct {
	database *db.DB
	// later are the feeds whose update has not begun.
	later  []api.Feed
	proofs proofs
	// dueLater holds the paths of the files of sales that are yet to be stored. It is nil until lookAhead has run.
	dueLater map[string]bool
}

// NewUpdates returns the Updates of a command that is about to update some feeds.
func NewUpdates(database *db.DB, feeds []api.Feed) *Updates {
	return &Updates{database: database, later: slices.Clone(feeds), proofs: proofs{}}
}

// Update loads those of a feed's files that are new or have changed, or whose options have. It calls report for each
// file that it read: with what was stored, or with why the file was refused. A refused file does not stop the others.
func (all *Updates) Update(ctx context.Context, feed api.Feed, report func(api.Loaded, error)) error {
	all.later = slices.DeleteFunc(all.later, func(f api.Feed) bool { return f.Options.Source == feed.Options.Source })
	return newUpdater(ctx, all, feed).run(report)
}

// lookAhead reads the files of sales that come after the batch in hand, for their proofs: the rest of an updater's, and
// those of the later feeds. It does so once in a command. A fault is left for the file's own turn.
func (all *Updates) lookAhead(current *updater, rest []*dueFile) {
	if all.dueLater != nil {
		return
	}
	all.dueLater = map[string]bool{}
	all.scan(current, rest)
	for _, feed := range all.later {
		if tables.Find(feed.Table) != tables.Sales {
			continue
		}
		u := newUpdater(current.ctx, all, feed)
		if work, _, err := u.pendingWork(); err == nil {
			all.scan(u, work.due)
		}
	}
}

// scan reads some files without storing them. That adds their proofs to those of the command.
func (all *Updates) scan(u *updater, due []*dueFile) {
	r, err := u.newReading()
	if err != nil {
		return
	}
	r.options.Rejects = nil
	for _, original := range due {
		// A pipe has no size, and could be read only once.
		if original.stamp.Size == 0 {
			continue
		}
		f := *original
		f.read(r)
		if f.files != nil {
			all.dueLater[f.files[0].version.Path] = true
		}
		r.close()
	}
}
