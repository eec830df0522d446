package load

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// dueFile is a file that an update has to look into.
type dueFile struct {
	source api.Source
	// name is its path from the source's folder.
	name string
	// old is its stamp when the update began, and stamp the one that it is to get.
	old, stamp ledger.Stamp
	// listed is when the update first looked at it, which is before it was read.
	listed time.Time
	// mustReplace is set if it is to be read anew even if it is healthy.
	mustReplace bool
	// files has one for each sheet, and is nil unless it has been read. results is nil if it proved to be unchanged, or
	// if another command has overtaken this one.
	files   []*file
	results []api.Loaded
	refusal error
}

// read reads the file, unless its bytes are as they were, and counts its rows. A fault becomes its refusal.
func (f *dueFile) read(r *reading) (rows int64) {
	if f.stamp.Failure != "" {
		return 0
	}
	if !f.mustReplace && f.hasStoredBytes() {
		f.keepStamp()
		return 0
	}
	files, err := r.readEach([]api.Source{f.source})
	if err != nil {
		f.refuse(err)
		return 0
	}
	// All the sheets of a file have its bytes.
	first := files[0]
	// The time of a site's folder tells nothing of the pages in it.
	if first.Format == input.Site && f.wasStoredAlike() && f.old.Digest == first.digests.onDisk {
		f.stamp = f.old
		return 0
	}
	slices.SortStableFunc(files, olderFirst)
	for _, sheet := range files {
		sheet.inUpdate = true
		rows += sheet.Count
	}
	f.files = files
	f.stamp.Digest = first.digests.onDisk
	f.stamp.Records = rows
	if first.info != nil {
		f.noteTime(first.info)
	}
	return rows
}

// store stores the file, if it was read, and puts its stamp in place of the old one.
func (f *dueFile) store(s *session, mode api.Mode) error {
	current, err := ledger.StampOf(s.tx, f.stamp.Source, f.stamp.File)
	if err != nil {
		return err
	}
	if f.isOvertaken(current) {
		f.results = nil
		return nil
	}
	if f.files != nil {
		if err := f.storeOrRefuse(s, mode); err != nil {
			return err
		}
	}
	if f.stamp.Failure != "" {
		// What the file brought while it was good is still its own.
		f.stamp.Load = current.Load
		f.stamp.FirstLoad, f.stamp.LastLoad = current.FirstLoad, current.LastLoad
	}
	return f.replaceStamp(s)
}

// isOvertaken reports whether another command has changed the file's stamp, in a way that this update must respect.
func (f *dueFile) isOvertaken(current ledger.Stamp) bool {
	if current == f.old {
		return false
	}
	// Another update may have read the file later than this one did.
	wasStoredMeanwhile := current.File != "" && current.Failure == ""
	// If its load was undone meanwhile, the old stamp must not come back.
	wasTakenAsUnchanged := f.files == nil && f.results == nil
	return wasStoredMeanwhile || wasTakenAsUnchanged
}

// storeOrRefuse stores the file, or else leaves nothing of it.
func (f *dueFile) storeOrRefuse(s *session, mode api.Mode) error {
	if err := s.rows.Begin(); err != nil {
		return err
	}
	var results []api.Loaded
	refusal, err := s.tx.Attempt(func() error {
		for _, sheet := range f.files {
			result, err := f.storeSheet(s, sheet, mode)
			if err != nil {
				return err
			}
			results = append(results, result)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if refusal != nil {
		f.refuse(refusal)
		return nil
	}
	f.results = results
	return f.stampLoads(s)
}

func (f *dueFile) storeSheet(s *session, sheet *file, mode api.Mode) (result api.Loaded, err error) {
	for _, mode := range f.modesToTry(sheet, mode) {
		sheet.options.Mode = mode
		result, err = s.store(sheet)
		if !errors.Is(err, errQuestion) {
			break
		}
	}
	return result, err
}

// stampLoads notes in the stamp which loads hold the file's rows.
func (f *dueFile) stampLoads(s *session) error {
	f.stamp.Load = 0
	for _, result := range f.results {
		f.stamp.Load = max(f.stamp.Load, cmp.Or(result.ID, result.Earlier))
	}
	addedNothing := func(result api.Loaded) bool { return result.ID == 0 }
	if !slices.ContainsFunc(f.results, addedNothing) {
		f.stamp.FirstLoad, f.stamp.LastLoad = f.results[0].ID, f.stamp.Load
		return nil
	}
	// Any load so far may be why it added nothing.
	next, err := ledger.NextID(s.tx)
	f.stamp.FirstLoad, f.stamp.LastLoad = 0, next-1
	return err
}

// modesToTry returns what an update's mode means for one sheet. The second is tried if the first raises a question.
func (f *dueFile) modesToTry(sheet *file, mode api.Mode) []api.Mode {
	switch {
	case mode == api.Replace && !sheet.table.IsCatalogue() && !f.mustReplace:
		return []api.Mode{api.Recognise, api.Replace}
	case mode == api.Refresh && !sheet.canBeRefreshed():
		return []api.Mode{api.Recognise}
	}
	return []api.Mode{mode}
}

// refuse makes an error the file's outcome, and stamps the file with its first cause.
func (f *dueFile) refuse(err error) {
	f.results = []api.Loaded{{File: f.source.Name}}
	f.refusal = err
	first := problem.Problem{Cause: err.Error()}
	if e, ok := errors.AsType[*problem.Error](err); ok {
		first = e.Problems[0]
		for i := range e.Problems {
			e.Problems[i].File = cmp.Or(e.Problems[i].File, f.source.Name)
		}
	}
	// The stamp names the file already.
	first.File = ""
	f.stamp.Failure = first.Error()
}
