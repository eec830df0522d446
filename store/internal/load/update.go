package load

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Feed is the files of a source in tally.toml, and how to read them. The source's name is Options.Source.
type Feed struct {
	Table string
	// Files are all that the source has now. They are remembered by their paths from Folder, which may move.
	Files   []Input
	Folder  string
	Options api.LoadOptions
	// Unread are the folders that could not be searched. They count as refused files.
	Unread []Input
	// Once, if set, takes the place of Options.Mode without counting as a change of options.
	Once api.Mode
	// Only, if set, is the path of the one file to look at.
	Only string
	// DryRun has everything undone afterwards.
	DryRun bool
}

// A transaction takes up to so many files, or rows. Fewer would cost more syncs, and more would cost memory.
const batchFiles, batchRows = 500, 5_000_000

// Update loads those of a feed's files that are new or have changed, or whose options have. It calls report for each
// file that it read: with what was stored, or with why the file was refused. A refused file does not stop the others.
func Update(ctx context.Context, database *db.DB, feed Feed, report func(Result, error)) error {
	u := &updater{ctx: ctx, database: database, feed: feed, source: cell.Key(feed.Options.Source)}
	u.mode = cmp.Or(feed.Once, feed.Options.Mode)
	var due []*item
	err := database.Read(ctx, func(t *db.Tx) (err error) {
		if u.stamps, err = ledger.Stamps(t, u.source); err == nil {
			due, err = u.due(t)
		}
		return t.Trusted(err)
	})
	switch {
	case errors.Is(err, problem.ErrNoData):
		due, _ = u.due(nil)
		if feed.DryRun {
			u.database, u.feed.DryRun = database.Empty(), false
			defer u.database.Close()
		}
	case err != nil || due == nil && u.gone == nil:
		return err
	}
	u.countFiles(len(due))
	// The first batch may be empty, and only create the database or forget the files that are gone.
	for first := true; first || len(due) > 0; first = false {
		done, err := u.batch(due)
		if err != nil {
			return err
		}
		for _, it := range due[:done] {
			if it.result != nil {
				report(*it.result, it.refusal)
			}
		}
		due, u.gone = due[done:], nil
	}
	return nil
}

// updater is one Update under way.
type updater struct {
	ctx      context.Context
	database *db.DB
	feed     Feed
	source   string
	mode     api.Mode
	// stamps are as they were when the update began, and gone lists those whose files are no longer there.
	stamps map[string]ledger.Stamp
	gone   []string
	// advance is called when a file has been read, and again when it is stored.
	advance func()
}

// due returns the files that are new, changed or refused, and notes those that are gone. t is nil if there is no database.
func (u *updater) due(t *db.Tx) (due []*item, err error) {
	present := map[string]bool{}
	for _, in := range u.feed.Files {
		it := u.newItem(in)
		if present[it.stamp.File] || u.feed.Only != "" && db.Absolute(in.Name) != db.Absolute(u.feed.Only) {
			continue
		}
		if u.mode == api.Replace && t != nil {
			versions, err := ledger.AtPath(t, tables.Find(u.feed.Table), db.Absolute(in.Name))
			if err != nil {
				return nil, err
			}
			it.upgraded = len(versions) > 0 && versions[len(versions)-1].IsUpgraded()
		}
		if present[it.stamp.File] = true; it.upgraded || !it.looksUnchanged() {
			due = append(due, it)
		}
	}
	for _, folder := range u.feed.Unread {
		it := u.newItem(folder)
		it.stamp.Failure, present[it.stamp.File] = "the folder cannot be read", true
		due = append(due, it)
	}
	u.gone = nil
	for key := range u.stamps {
		if !present[key] && u.feed.Only == "" {
			u.gone = append(u.gone, key)
		}
	}
	return due, nil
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

// batch reads the first of the items that are due, stores them in one transaction, and counts them.
func (u *updater) batch(due []*item) (done int, err error) {
	o := u.feed.Options
	// A single run that refreshes passes over the files that cannot be.
	if o.Mode = u.mode; u.feed.Once == api.Refresh {
		o.Mode = api.Recognise
	}
	r, err := newReader(u.ctx, u.database, u.feed.Table, o)
	if err != nil {
		return 0, err
	}
	defer r.close()
	var rows int64
	// A dry run takes them all, since a second transaction would not see what the first had stored.
	for ; done < len(due) && (u.feed.DryRun || done < batchFiles && rows < batchRows); done++ {
		if rows += due[done].read(r); u.ctx.Err() != nil {
			return 0, u.ctx.Err()
		}
		u.advance()
	}
	items := due[:done]
	slices.SortStableFunc(items, func(a, b *item) int { return olderFirst(cmp.Or(a.file, &file{}), cmp.Or(b.file, &file{})) })
	change := func(t *db.Tx) error {
		return inSession(t, r.table, func(s *session) error { return u.storeAll(s, items) })
	}
	if u.feed.DryRun {
		return done, u.database.Try(u.ctx, change)
	}
	return done, u.database.Write(u.ctx, intentFor(rows), change)
}

// storeAll stores some items, and forgets the files that are gone.
func (u *updater) storeAll(s *session, items []*item) error {
	if err := u.followMoves(s); err != nil {
		return err
	}
	for _, key := range u.gone {
		if err := ledger.DeleteStamp(s.tx, u.source, key); err != nil {
			return err
		}
	}
	for _, it := range items {
		u.advance()
		if err := it.store(s, u.mode); err != nil {
			return err
		}
		// The items outlive the batch, and their files would fill memory.
		it.file = nil
	}
	return nil
}
