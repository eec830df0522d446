package load

import (
	"errors"
	"slices"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/spool"
)

// This file stores a batch of an update's files, once they have been read.

// errStopped rolls back a batch in which some file shows an earlier one to be misread.
var errStopped = errors.New("a file of the batch must be refused")

// endsUpdate reports whether the failure to read a file is the machine's, and so no reason to refuse that file.
func endsUpdate(err error) bool {
	return errors.Is(err, errBadZone) || errors.As(err, new(*spool.Error))
}

// storeBatch stores the files of some work that have been read, in one transaction. rest are those of later batches.
//
// A file is refused if it proves that an earlier one was misread. That shows only once the whole batch is stored, so
// the transaction is then rolled back, and the batch stored again without that file.
func (u *updater) storeBatch(r *reading, work pending, rest []*dueFile, intent db.Intent) error {
	if err := u.shareProofs(r, filesOf(work.due), rest); err != nil {
		return err
	}
	slices.SortStableFunc(work.due, func(a, b *dueFile) int { return olderFirst(a.newest(), b.newest()) })
	asRead := make([]dueFile, len(work.due))
	for i, f := range work.due {
		asRead[i] = *f
	}
	for {
		stops, err := u.attempt(r, work, intent)
		if !errors.Is(err, errStopped) {
			return err
		}
		// A file of a later batch may correct what was misread. So no file is refused until those have been looked at,
		// and the batch has been tried again.
		isFinal := u.all.dueLater != nil
		u.all.lookAhead(u, rest)
		for i, f := range work.due {
			if stop := stops[f]; stop != nil && isFinal {
				asRead[i].files = nil
				asRead[i].refuse(stop)
			}
			*f = asRead[i]
		}
	}
}

// shareProofs is reading.shareProofs. If a file is still read by a guess after that, it looks for a proof in the files
// of later batches too.
func (u *updater) shareProofs(r *reading, files []*file, rest []*dueFile) error {
	for _, f := range files {
		delete(u.all.dueLater, f.version.Path)
	}
	if err := r.shareProofs(files); err != nil {
		return err
	}
	if u.all.dueLater != nil || !slices.ContainsFunc(files, (*file).hasGuessed) {
		return nil
	}
	u.all.lookAhead(u, rest)
	return r.replaceGuesses(nil, files)
}

// attempt is one transaction for a batch. With errStopped, it returns why each of some files must be refused.
func (u *updater) attempt(r *reading, work pending, intent db.Intent) (stops map[*dueFile]error, err error) {
	change := func(t *db.Tx) error {
		return inSession(t, r.table, func(s *session) error {
			stops, err = u.storeAndCheck(s, r, work)
			if err == nil && len(stops) > 0 {
				return errStopped
			}
			return err
		})
	}
	if u.feed.DryRun && !u.isStandIn {
		err = u.database.Try(u.ctx, change)
	} else {
		err = u.database.Write(u.ctx, intent, change)
	}
	return stops, err
}

func (u *updater) storeAndCheck(s *session, r *reading, work pending) (map[*dueFile]error, error) {
	if err := r.catchUp(s.tx, filesOf(work.due)); err != nil {
		return nil, err
	}
	guesses, err := newGuessCheck(s, u.all.dueLater)
	if err != nil {
		return nil, err
	}
	if err := u.storeAll(s, work); err != nil {
		return nil, err
	}
	stops := map[*dueFile]error{}
	for _, f := range work.due {
		stop, err := f.checkGuesses(guesses)
		if err != nil {
			return nil, err
		}
		if stop != nil {
			stops[f] = stop
		}
		// work.due outlives the batch, so what was read of each file must not stay in memory.
		f.files = nil
	}
	return stops, nil
}

// checkGuesses returns why a file that has just been stored must be refused, or nil.
func (f *dueFile) checkGuesses(guesses *guessCheck) (stop, err error) {
	if f.results == nil || f.refusal != nil {
		return nil, nil
	}
	for i, sheet := range f.files {
		stop, err = guesses.check(sheet, &f.results[i])
		if stop != nil || err != nil {
			break
		}
	}
	return stop, err
}

// newest returns the last of a file's sheets, or an empty file if it has not been read.
func (f *dueFile) newest() *file {
	if f.files == nil {
		return new(file)
	}
	return f.files[len(f.files)-1]
}

// filesOf returns those of some due files that have been read.
func filesOf(due []*dueFile) (files []*file) {
	for _, f := range due {
		files = append(files, f.files...)
	}
	return files
}
