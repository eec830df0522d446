package load

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/problem"
)

// This file follows a source's files when they move.

// followMove gives a file's earlier loads the path that it has now that the whole
// folder has moved. Replacing goes by path, and would otherwise add the file anew.
func followMove(s *session, it *item, old ledger.Stamp) error {
	if old.Load == 0 || it.file.path == "" {
		return nil
	}
	earlier, err := ledger.Find(s.tx, old.Load)
	if err != nil || earlier.File == it.file.path {
		return err
	}
	// A load that no update made of this file is its own only if it had the same place in a folder that is gone.
	_, statErr := os.Stat(earlier.File)
	if old.FirstLoad == 0 && (statErr == nil || !strings.HasSuffix(filepath.ToSlash(earlier.File), "/"+it.key)) {
		return nil
	}
	return ledger.Move(s.tx, s.table, earlier.File, it.file.path)
}

// byBytes returns the stamps of some files, by the digests of their bytes.
func byBytes(stamps map[string]ledger.Stamp, keys []string) map[uint64]ledger.Stamp {
	found := map[uint64]ledger.Stamp{}
	for _, key := range keys {
		found[stamps[key].Bytes] = stamps[key]
	}
	return found
}

// warnIfAddedAgain warns if a stored file was added whole, because its path or keys now give it other values.
func (u *updater) warnIfAddedAgain(it *item) {
	r := &it.outcome.Result
	if r.Added == 0 || r.Known > 0 || r.TakenBack > 0 || r.Replaced != nil || r.Warnings != nil {
		return
	}
	old, stamped := u.stamps[it.key]
	if !stamped {
		old = u.gone[it.stamp.Bytes]
	}
	renamed := cell.Key(old.Who) != cell.Key(it.stamp.Who)
	reread := stamped && old.Bytes == it.stamp.Bytes && old.Settings != it.stamp.Settings
	if old.Load == 0 || !renamed && !reread {
		return
	}
	r.warn(problem.Problem{
		Cause: fmt.Sprintf("added %s, though load %d had this file under another name or other keys", problem.Plural(r.Added, "row"), old.Load),
		Hint:  fmt.Sprintf("if the old rows are to go, `tally unload %d`, and then any earlier load of the file that `tally loads` lists", old.Load),
	})
}
