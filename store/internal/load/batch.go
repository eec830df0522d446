package load

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/ledger"
)

// This file reads and stores as many of an update's files as one transaction takes.

// A transaction takes up to so many files, or rows. Fewer would cost more syncs, and more would cost memory.
const batchFiles, batchRows = 500, 5_000_000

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
	items, rows, err := u.readSome(r, due)
	if err != nil {
		return nil, err
	}
	// Files that are refreshed go by their last days, as in a load.
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.refreshesUpTo(), b.refreshesUpTo()) })
	change := func(t *db.Tx) error {
		return inSession(t, r.table, func(s *session) error { return u.storeAll(s, items, gone) })
	}
	if u.feed.DryRun {
		err = u.database.Try(u.ctx, change)
	} else {
		err = u.database.Write(u.ctx, intentFor(rows), change)
	}
	// The items outlive the batch, and their files would fill memory.
	for _, it := range items {
		it.file = nil
	}
	return items, err
}

// readSome reads as many of the items as one transaction takes. It returns those, and counts their rows.
func (u *updater) readSome(r *reader, due []*item) (items []*item, rows int64, err error) {
	for _, it := range due {
		// A dry run takes them all, since a second transaction would not see what the first had stored.
		if !u.feed.DryRun && (len(items) == batchFiles || rows >= batchRows) {
			break
		}
		if err := u.read(r, it); err != nil {
			return nil, 0, err
		}
		items = append(items, it)
		if it.file != nil {
			rows += it.file.Count
		}
		u.advance()
	}
	return items, rows, nil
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
	it.file.alone, it.file.inUpdate = false, true
	if u.feed.Once == Refresh && it.file.canBeRefreshed() {
		it.file.mode = Refresh
	}
	it.stampAsRead()
	return nil
}

// storeAll stores some items, and forgets the files that are gone.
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
		if u.isOvertaken(it, now) {
			it.outcome = nil
			continue
		}
		if err := u.store(s, it, now[it.key]); err != nil {
			return err
		}
	}
	return nil
}

// isOvertaken reports whether a file's stamp has changed since the update began, so that the item is to be dropped.
func (u *updater) isOvertaken(it *item, now map[string]ledger.Stamp) bool {
	stamp, stamped := now[it.key]
	if stamp == u.stamps[it.key] {
		return false
	}
	// Another update has stored the file, and may have read it later than this one did.
	if stamped && stamp.Failure == "" {
		return true
	}
	// Its load was undone or its stamp is a refusal, and this update took it to be unchanged.
	return it.file == nil && it.outcome == nil
}

// store stores an item's file, if that was staged, and puts its stamp in place of the old one.
func (u *updater) store(s *session, it *item, old ledger.Stamp) error {
	if it.file != nil {
		if err := followMove(s, it, old); err != nil {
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
		it.keepLoadsOf(old)
	}
	return ledger.SetStamp(s.tx, u.source, it.key, it.stamp)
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
	if err != nil {
		return err
	}
	if refusal != nil {
		it.refuse(refusal)
		return nil
	}
	it.outcome = &Outcome{Result: r}
	if r.ID != 0 {
		it.stamp.Load, it.stamp.FirstLoad, it.stamp.LastLoad = r.ID, r.ID, r.ID
		return nil
	}
	// Any load so far may be why it added nothing.
	next, err := ledger.NextID(s.tx)
	it.stamp.Load, it.stamp.FirstLoad, it.stamp.LastLoad = r.Earlier, 0, next-1
	return err
}
