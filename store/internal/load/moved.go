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

func (u *updater) noteVacated(due []*item, gone []string) {
	u.vacated = map[uint64]ledger.Stamp{}
	note := func(old ledger.Stamp) {
		if old.FirstLoad != 0 && old.Failure == "" {
			u.vacated[old.Bytes] = old
		}
	}
	for _, key := range gone {
		note(u.stamps[key])
	}
	for _, it := range due {
		if old := u.stamps[it.key]; old.Who != it.stamp.Who {
			note(old)
		}
	}
}

// warnOfNewName warns if a file was added again because its path or keys now give it another kiosk or runner.
func (u *updater) warnOfNewName(it *item) {
	old, found := u.vacated[it.stamp.Bytes]
	r := &it.outcome.Result
	if !found || r.Added == 0 || r.Replaced != nil || r.Warnings != nil || cell.Key(old.Who) == cell.Key(it.stamp.Who) {
		return
	}
	r.warn(problem.Problem{
		Cause: fmt.Sprintf("added %s, though load %d had the same file under another name", problem.Plural(r.Added, "row"), old.Load),
		Hint:  fmt.Sprintf("if only the name has changed, `tally unload %d` removes the old rows", old.Load),
	})
}
