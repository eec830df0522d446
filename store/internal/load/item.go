package load

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// item is a file that an update has to look into.
type item struct {
	input Input
	// old is its stamp when the update began, and stamp the one that it is to get.
	old, stamp ledger.Stamp
	// listed is a time before it was read.
	listed time.Time
	// upgraded is set if it is to be read anew, because it was last read before format 9.
	upgraded bool
	// file is nil unless it has been staged, and result unless there is something to tell.
	file    *file
	result  *Result
	refusal error
}

// read stages the item's file, unless its bytes are as they were, and counts its rows. A fault becomes its refusal.
func (it *item) read(r *reader) (rows int64) {
	if it.stamp.Failure != "" || !it.upgraded && it.keepsStamp() {
		return 0
	}
	files, err := r.readAll([]Input{it.input})
	if err != nil {
		it.refuse(err)
		return 0
	}
	f := files[0]
	// The time of a site's folder tells nothing of the pages in it.
	if f.Format == input.Site && it.wasStoredAlike() && it.old.Digest == f.digest {
		it.stamp = it.old
		return 0
	}
	it.file, f.inUpdate = f, true
	it.stamp.Digest, it.stamp.Records = f.digest, f.Count
	if f.info != nil {
		it.noteTime(f.info)
	}
	return f.Count
}

// store stores the item's file, if that was staged, and puts its stamp in place of the old one.
func (it *item) store(s *session, mode api.Mode) error {
	now, err := ledger.StampOf(s.tx, it.stamp.Source, it.stamp.File)
	if err != nil {
		return err
	}
	// Another update has stored the file meanwhile, and may have read it later than this one did.
	// Or its load was undone, and this update took it to be unchanged.
	if now != it.old && (now.File != "" && now.Failure == "" || it.file == nil && it.result == nil) {
		it.result = nil
		return nil
	}
	if it.file != nil {
		if err := it.storeOrRefuse(s, mode); err != nil {
			return err
		}
	}
	if it.stamp.Failure != "" {
		// What the file brought while it was good is still its own.
		it.stamp.Load, it.stamp.FirstLoad, it.stamp.LastLoad = now.Load, now.FirstLoad, now.LastLoad
	}
	return ledger.SetStamp(s.tx, it.stamp)
}

// storeOrRefuse stores the file, or else leaves nothing of it. Replace applies to a log's file
// only if it raises a question without, or was upgraded, and Refresh only if it has dates.
func (it *item) storeOrRefuse(s *session, mode api.Mode) error {
	if err := s.rows.Begin(); err != nil {
		return err
	}
	f, modes := it.file, []api.Mode{mode}
	if mode == api.Replace && !s.table.IsCatalogue() && !it.upgraded {
		modes = []api.Mode{api.Recognise, mode}
	} else if mode == api.Refresh && f.whyNotRefresh() != nil {
		modes = []api.Mode{api.Recognise}
	}
	var r Result
	refusal, err := s.tx.Attempt(func() (err error) {
		for _, f.options.Mode = range modes {
			r = f.result()
			if err = storeFile(s, f, &r, nil); !errors.Is(err, errQuestion) {
				break
			}
		}
		return err
	})
	switch {
	case err != nil:
	case refusal != nil:
		it.refuse(refusal)
	case r.ID != 0:
		it.result, it.stamp.Load, it.stamp.FirstLoad, it.stamp.LastLoad = &r, r.ID, r.ID, r.ID
	default:
		// Any load so far may be why it added nothing.
		var next int64
		next, err = ledger.NextID(s.tx)
		it.result, it.stamp.Load, it.stamp.FirstLoad, it.stamp.LastLoad = &r, r.Earlier, 0, next-1
	}
	return err
}

// refuse makes an error the item's outcome, and stamps the file with its first cause.
func (it *item) refuse(err error) {
	first := problem.Problem{Cause: fmt.Sprint(err)}
	if e, ok := errors.AsType[*problem.Error](err); ok {
		first = e.Problems[0]
		for i := range e.Problems {
			e.Problems[i].File = cmp.Or(e.Problems[i].File, it.input.Name)
		}
	}
	it.result, it.refusal = &Result{File: it.input.Name}, err
	line := first.Line
	first.File, first.Line = "", 0
	if it.stamp.Failure = first.String(); line > 0 {
		it.stamp.Failure = fmt.Sprintf("line %d: %s", line, it.stamp.Failure)
	}
}
