package load

import (
	"cmp"
	"context"
	"errors"
	"slices"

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

// A transaction takes up to so many files, or rows. Fewer would cost more syncs, and more would cost memory.
const batchFiles, batchRows = 500, 5_000_000

// Update loads those of a feed's files that have changed. A file that is refused does not stop the others.
func Update(ctx context.Context, database *db.DB, feed Feed, report func(Outcome)) error {
	u := &updater{ctx: ctx, database: database, feed: feed, source: cell.Key(feed.Options.Source), progress: feed.Options.Progress}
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
	u.gone = byBytes(u.stamps, gone)
	u.total = len(due)
	if u.total > 1 {
		// The progress is through the files, and not through each.
		u.feed.Options.Progress = nil
	}
	for first := true; len(due) > 0 || first && (len(gone) > 0 || !exists); first = false {
		done, err := u.batch(due, gone)
		if err != nil {
			return err
		}
		for _, item := range done {
			if item.outcome != nil {
				report(*item.outcome)
			}
		}
		due, gone = due[len(done):], nil
	}
	return nil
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

	progress func(step string, done, total int64)
	// steps counts the files read and the files stored, out of twice total.
	steps, total int
}

func (u *updater) advance() {
	u.steps++
	if u.progress != nil && u.total > 1 {
		u.progress("updating "+u.feed.Options.Source, int64(u.steps), int64(2*u.total))
	}
}

// batch reads some of the items that are due, and then stores them in one transaction. It returns those.
func (u *updater) batch(due []*item, gone []string) ([]*item, error) {
	options := u.feed.Options
	if u.feed.Once == Replace {
		options.Mode = Replace
	}
	r, err := newReader(u.ctx, u.database, u.feed.Table, options)
	if err != nil {
		return nil, err
	}
	defer r.close()
	var files []*file
	var rows int64
	n := 0
	for ; n < len(due) && n < batchFiles && rows < batchRows; n++ {
		if err := u.read(r, due[n]); err != nil {
			return nil, err
		}
		if f := due[n].file; f != nil {
			files, rows = append(files, f), rows+f.Count
		}
		u.advance()
	}
	items := slices.Clone(due[:n])
	// Files that are refreshed go by their last days, as in a load.
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.refreshesUpTo(), b.refreshesUpTo()) })
	change := func(t *db.Tx) error {
		return inSession(t, r.table, func(s *session) error { return u.storeAll(s, items, gone) })
	}
	if u.feed.DryRun {
		err = u.database.Try(u.ctx, change)
	} else {
		err = u.database.Write(u.ctx, intentFor(files), change)
	}
	for _, item := range items {
		item.file = nil
	}
	return items, err
}

// read stages an item's file, unless its bytes are as they were. A fault in the file is the item's outcome, and no error.
func (u *updater) read(r *reader, it *item) error {
	if it.hasSameBytes(u.stamps[it.key]) {
		return nil
	}
	files, err := r.readAll([]Input{it.input})
	if u.ctx.Err() != nil {
		return u.ctx.Err()
	}
	if err != nil {
		it.refuse(err)
		return nil
	}
	if it.listsSamePages(files[0], u.stamps[it.key]) {
		return nil
	}
	it.file = files[0]
	it.file.alone, it.file.unattended = false, true
	if u.feed.Once == Refresh && it.file.refreshable() == nil {
		it.file.mode = Refresh
	}
	it.stampAsRead()
	return nil
}

func (u *updater) storeAll(s *session, items []*item, gone []string) error {
	u.firstLoad = cmp.Or(u.firstLoad, s.firstLoad)
	s.firstLoad = u.firstLoad
	now, err := ledger.Stamps(s.tx, u.source)
	if err != nil {
		return err
	}
	for _, key := range gone {
		if err := ledger.DeleteStamp(s.tx, u.source, key); err != nil {
			return err
		}
	}
	for _, it := range items {
		u.advance()
		// Another update has read the file meanwhile, perhaps later than this one did. Or its load was undone.
		if stamp, stamped := now[it.key]; stamp != u.stamps[it.key] && (stamped && stamp.Failure == "" || it.file == nil && it.outcome == nil) {
			it.outcome = nil
			continue
		}
		if it.file != nil {
			if err := followMove(s, it, now[it.key]); err != nil {
				return err
			}
			if err := storeOrRefuse(s, it); err != nil {
				return err
			}
			if !s.table.IsCatalogue() {
				u.warnIfAddedAgain(it)
			}
		}
		if it.stamp.Failure != "" {
			it.keepLoadsOf(now[it.key])
		}
		if err := ledger.SetStamp(s.tx, u.source, it.key, it.stamp); err != nil {
			return err
		}
	}
	return nil
}

// storeOrRefuse stores one file, or else leaves nothing of it.
func storeOrRefuse(s *session, it *item) error {
	if err := s.rows.Begin(); err != nil {
		return err
	}
	f, r := it.file, it.file.result()
	refusal, err := s.tx.Attempt(func() error {
		if f.mode == Replace {
			if err := replace(s, f, &r); err != nil {
				return err
			}
		}
		return storeFile(s, f, &r, nil)
	})
	if refusal != nil || err != nil {
		it.refuse(refusal)
		return err
	}
	it.outcome, it.stamp.Load = &Outcome{Result: r}, cmp.Or(r.ID, r.Earlier)
	it.stamp.FirstLoad, it.stamp.LastLoad = r.ID, r.ID
	if r.ID == 0 {
		// Any load so far may be why it added nothing.
		it.stamp.LastLoad, err = ledger.NextID(s.tx)
		it.stamp.LastLoad--
	}
	return err
}
