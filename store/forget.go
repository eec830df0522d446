package store

import (
	"context"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/load"
)

// Forgotten says what ForgetRunner erased.
type Forgotten = api.Forgotten

// ForgetRunner erases a person for good: the workouts under a name and its aliases, the copies of those, the rules, and
// the names in stored paths and flags. It keeps a digest of each name, by which later loads pass over those rows and
// files. It fails with ErrBadOption, and changes nothing, if no runner has just that name, or if
// its alias may stand for a group of people.
//
// It then writes the file anew, so that no old byte stays. If that fails, as with ErrLocked while another program is
// reading, it returns both what was erased and the error. A second call finishes the work.
func (s *Store) ForgetRunner(ctx context.Context, name string) (Forgotten, error) {
	return load.Forget(ctx, s.db, name)
}

// RemoveForgotten lets a forgotten runner load again, under all the names that were erased together, and from files
// that have not changed too. It brings back no row or rule itself. It fails with ErrBadOption if nobody of that name is
// forgotten.
func (s *Store) RemoveForgotten(ctx context.Context, name string) error {
	return load.RemoveForgotten(ctx, s.db, name)
}

// IsForgotten reports whether a runner is forgotten.
func (r *Reader) IsForgotten(name string) (bool, error) {
	list, err := forgotten.Read(r.tx)
	return list.Has(name), r.tx.Trusted(err)
}

// Locate returns the path that a stored one stands for, such as a load's. They differ if a folder or file in it is
// named for a forgotten runner, and is still there.
func Locate(storedPath string) string { return forgotten.Locate(storedPath) }
