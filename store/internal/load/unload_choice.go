package load

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/problem"
)

// This file finds the loads that an unload names, and words its refusal.

// standingLoads are all the loads of a database.
type standingLoads struct {
	byID map[int64]ledger.Load
	// byPath has the ids of each file's loads, by its path as that is stored.
	byPath    map[string][]int64
	forgotten forgotten.List
	locator   forgotten.Locator
}

func readStandingLoads(t *db.Tx) (*standingLoads, error) {
	loads, err := ledger.Loads(t)
	if err != nil {
		return nil, err
	}
	s := &standingLoads{byID: map[int64]ledger.Load{}, byPath: map[string][]int64{}}
	for _, load := range loads {
		s.byID[load.ID] = load
		s.byPath[load.File] = append(s.byPath[load.File], load.ID)
	}
	s.forgotten, err = forgotten.Read(t)
	return s, err
}

// choose returns some ids and those of some files' loads, newest first and each once.
func (s *standingLoads) choose(ids []int64, files []string) ([]int64, error) {
	const hint = "`tally loads` lists them"
	for _, id := range ids {
		if _, stands := s.byID[id]; !stands {
			return nil, problem.BadOption(fmt.Sprintf("no load has the id %d", id), hint)
		}
	}
	chosen := slices.Clone(ids)
	for _, file := range files {
		loads := s.of(file)
		if loads == nil {
			return nil, problem.BadOption("no load came from "+absoluteEvenIfGone(file), hint)
		}
		chosen = append(chosen, loads...)
	}
	return newestFirst(chosen), nil
}

func newestFirst(ids []int64) []int64 {
	slices.Sort(ids)
	slices.Reverse(ids)
	return slices.Compact(ids)
}

// of returns the loads of a path. If it has none, they are those of the other paths that lead to its file.
func (s *standingLoads) of(file string) (ids []int64) {
	if loads := s.byPath[s.forgotten.Path(absoluteEvenIfGone(file))]; loads != nil {
		return loads
	}
	wanted, err := os.Stat(file)
	if err != nil {
		return nil
	}
	for stored, loads := range s.byPath {
		info, err := os.Stat(s.locator.Locate(stored))
		if err == nil && filepath.IsAbs(stored) && os.SameFile(info, wanted) {
			ids = append(ids, loads...)
		}
	}
	return ids
}

// absoluteEvenIfGone is db.Absolute for a file whose folder may have gone too. It follows the links above that.
func absoluteEvenIfGone(file string) string {
	path := db.Absolute(file)
	if folder := filepath.Dir(path); folder != path && isGone(folder) {
		return filepath.Join(absoluteEvenIfGone(folder), filepath.Base(path))
	}
	return path
}

// refusal is the error for some chosen loads that others rest on. It gives the reason of the oldest of those.
func (s *standingLoads) refusal(chosen []int64, needs []ledger.Need) error {
	first := needs[0]
	cause := fmt.Sprintf("load %d cannot be undone: load %d (%s) %s",
		first.Earlier, first.Later, s.byID[first.Later].File, wordReason(first.Reason))
	if others := len(needs) - 1; others > 0 {
		cause += ", and " + problem.Plural(others, "more load") + " would have to go too"
	}
	all := slices.Clone(chosen)
	for _, need := range needs {
		all = append(all, need.Later)
	}
	needed := &api.NeededError{Arguments: s.argumentsFor(newestFirst(all))}
	return problem.Fail(needed, problem.Problem{Cause: cause, Hint: needed.Hint()})
}

func wordReason(reason ledger.Reason) string {
	switch reason {
	case ledger.SharesRows:
		return "is another export that shares rows with it"
	case ledger.ChangedRows:
		return "has changed or taken back rows that it had"
	}
	return "is a later version of it"
}

// mostIDsOfFile is how many loads of one file a hint names by their ids. A file that changes hourly has thousands,
// which no terminal takes in a line.
const mostIDsOfFile = 10

// argumentsFor returns what `tally unload` takes for just some loads: their ids, or a path in the place of many.
func (s *standingLoads) argumentsFor(ids []int64) (arguments []string) {
	perFile := map[string]int{}
	for _, id := range ids {
		perFile[s.byID[id].File]++
	}
	for _, id := range ids {
		file := s.byID[id].File
		loads := s.byPath[file]
		goesByPath := filepath.IsAbs(file) && len(loads) > mostIDsOfFile && perFile[file] == len(loads)
		if !goesByPath {
			arguments = append(arguments, strconv.FormatInt(id, 10))
		} else if id == loads[0] {
			arguments = append(arguments, file)
		}
	}
	return arguments
}
