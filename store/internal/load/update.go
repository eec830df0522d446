package load

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// A transaction takes up to so many files, or rows. Fewer would cost more syncs, and more would cost memory.
const (
	batchFiles = 500
	batchRows  = 5_000_000
)

// updater is one Update under way.
type updater struct {
	ctx      context.Context
	all      *Updates
	database *db.DB
	// isStandIn is set if the database is an empty one in memory, for a dry run that has none.
	isStandIn bool
	feed      api.Feed
	// source is the key of the source's name, as that is stored.
	source string
	// forgotten gives a path or a source's name as the database has it, which is masked if it names a forgotten runner.
	forgotten forgotten.List
	mode      api.Mode
	// advance is called when a file has been read, and again when it is stored.
	advance func()
}

func newUpdater(ctx context.Context, all *Updates, feed api.Feed) *updater {
	return &updater{
		ctx: ctx, all: all, database: all.database, feed: feed,
		source: cell.Key(feed.Options.Source), mode: cmp.Or(feed.Once, feed.Options.Mode),
	}
}

// run is Updates.Update.
func (u *updater) run(report func(api.Loaded, error)) error {
	work, hasDatabase, err := u.pendingWork()
	if err != nil {
		return err
	}
	if hasDatabase && work.due == nil && work.gone == nil {
		return nil
	}
	if !hasDatabase && u.feed.DryRun {
		u.database, u.isStandIn = u.database.Empty(), true
		defer u.database.Close()
	}

	u.countFiles(len(work.due))
	// The first batch may be empty, and only create the database or forget the files that are gone.
	for {
		done, err := u.batch(work)
		if err != nil {
			return err
		}
		for _, f := range work.due[:done] {
			for _, result := range f.results {
				report(result, f.refusal)
			}
		}
		work = pending{due: work.due[done:]}
		if len(work.due) == 0 {
			return nil
		}
	}
}

// pending is what an update has yet to do.
type pending struct {
	// due are the files that are new, changed or refused.
	due []*dueFile
	// gone are the stamped files that the source has lost.
	gone []string
}

// pendingWork returns what the update has to do, and whether the database exists.
func (u *updater) pendingWork() (work pending, hasDatabase bool, err error) {
	err = u.database.Read(u.ctx, func(t *db.Tx) (err error) {
		work, err = u.findWork(t)
		return t.Trusted(err)
	})
	if errors.Is(err, problem.ErrNoData) {
		return u.sortFiles(nil, nil), false, nil
	}
	return work, true, err
}

func (u *updater) findWork(t *db.Tx) (_ pending, err error) {
	u.forgotten, err = forgotten.Read(t)
	if err != nil {
		return pending{}, err
	}
	u.source = u.forgotten.Setting(u.source)
	stamps, err := ledger.Stamps(t, u.source)
	if err != nil {
		return pending{}, err
	}
	toReplace, err := u.filesToReplace(t)
	return u.sortFiles(stamps, toReplace), err
}

// filesToReplace returns the names of the files that Replace reads anew although they may be healthy:
// the one that Only names, and those that were last read before format 9.
func (u *updater) filesToReplace(t *db.Tx) (map[string]bool, error) {
	if u.mode != api.Replace {
		return nil, nil
	}
	names := map[string]bool{}
	for _, source := range u.feed.Files {
		versions, err := ledger.AtPath(t, tables.Find(u.feed.Table), u.forgotten.Path(db.Absolute(source.Name)))
		if err != nil {
			return nil, err
		}
		isUpgraded := len(versions) > 0 && versions[len(versions)-1].IsUpgraded()
		names[source.Name] = isUpgraded || u.feed.Only != ""
	}
	return names, nil
}

// sortFiles compares the feed's files with their stamps, to find those that are due and those that are gone.
func (u *updater) sortFiles(stamps map[string]ledger.Stamp, toReplace map[string]bool) (work pending) {
	present := map[string]bool{}
	for _, source := range u.feed.Files {
		f := u.newDueFile(source, stamps)
		isWanted := u.feed.Only == "" || db.Absolute(source.Name) == db.Absolute(u.feed.Only)
		if present[f.stamp.File] || !isWanted {
			continue
		}
		present[f.stamp.File] = true
		f.mustReplace = toReplace[source.Name]
		if f.mustReplace || !f.looksUnchanged() {
			work.due = append(work.due, f)
		}
	}
	for _, folder := range u.feed.Unread {
		f := u.newDueFile(folder, stamps)
		f.stamp.Failure = "the folder cannot be read"
		present[f.stamp.File] = true
		work.due = append(work.due, f)
	}
	for name, stamp := range stamps {
		// If a forgotten runner's files were all that the source had, their stamp stays. It tells `tally status` why
		// the source has no rows.
		isKept := stamp.IsOfForgotten() && len(u.feed.Files) == 0
		if !present[name] && !isKept && u.feed.Only == "" {
			work.gone = append(work.gone, name)
		}
	}
	return work
}

// countFiles sets advance. With several files, the progress that is shown counts files, and not the bytes of each.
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

func (u *updater) newReading() (*reading, error) {
	options := u.feed.Options
	options.Mode = u.mode
	// `tally update --refresh` loads a file with undated rows as usual (see modesToTry), so reading must not refuse it.
	if u.feed.Once == api.Refresh {
		options.Mode = api.Recognise
	}
	r, err := newReading(u.ctx, u.database, u.feed.Table, options)
	if err != nil {
		return nil, err
	}
	r.proofs = u.all.proofs
	return r, nil
}

// batch reads as many of the files that are due as one transaction takes, stores them, and says how many they were.
func (u *updater) batch(work pending) (done int, err error) {
	r, err := u.newReading()
	if err != nil {
		return 0, err
	}
	defer r.close()

	var rows int64
	for _, f := range work.due {
		isFull := done >= batchFiles || rows >= batchRows
		// A dry run takes them all, since a second transaction would not see what the first had stored.
		if isFull && !u.feed.DryRun {
			break
		}
		rows += f.read(r)
		if endsUpdate(f.refusal) {
			return 0, f.refusal
		}
		if err := u.ctx.Err(); err != nil {
			return 0, err
		}
		done++
		u.advance()
	}
	rest := work.due[done:]
	work.due = work.due[:done]
	return done, u.storeBatch(r, work, rest, intentFor(rows))
}

// storeAll stores the files that are due, and forgets those that are gone.
func (u *updater) storeAll(s *session, work pending) error {
	s.explains = u.feed.DryRun
	if err := u.followMoves(s); err != nil {
		return err
	}
	for _, name := range work.gone {
		if err := ledger.DeleteStamp(s.tx, u.source, name); err != nil {
			return err
		}
	}
	for _, f := range work.due {
		u.advance()
		if err := f.store(s, u.mode); err != nil {
			return err
		}
	}
	return nil
}

// followMoves gives the source's earlier loads the paths that their files have now, if the whole folder has moved.
func (u *updater) followMoves(s *session) error {
	loaded, err := ledger.LoadedFiles(s.tx, u.source)
	if err != nil {
		return err
	}
	var locator forgotten.Locator
	for _, then := range loaded {
		path := filepath.FromSlash(then.File)
		if !filepath.IsAbs(path) {
			path = filepath.Join(u.feed.Folder, path)
		}
		path = db.Absolute(locator.Locate(path))
		if s.masker.List.Path(path) == then.Path {
			continue
		}
		// A load that `tally load` made is taken for this file's only if its path ends alike, and has no file now.
		hadItsPlace := strings.HasSuffix(filepath.ToSlash(then.Path), "/"+then.File) && isGone(then.Path)
		if !then.IsOwn && !hadItsPlace {
			continue
		}
		path, err := s.masker.Path(path)
		if err != nil {
			return err
		}
		if err := ledger.Move(s.tx, s.table, then.Path, path); err != nil {
			return err
		}
	}
	return nil
}
