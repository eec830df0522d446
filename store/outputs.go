package store

import (
	"context"

	"github.com/tally/tally/store/internal/load"
)

// LoadedAmong returns those of some paths that lead to a file which has been loaded, and which an output must therefore
// not replace. That is the file at a path that was loaded, through any link and however it has changed, or one that has
// moved from there unchanged. With no database it returns none.
func (s *Store) LoadedAmong(ctx context.Context, paths []string) ([]string, error) {
	return load.LoadedAmong(ctx, s.db, paths)
}

// NoteNewOutputs takes the outputs that were just written where there was no file. One that has the path of a loaded
// file, which had gone, then does not count as loaded. Only that changes the database.
func (s *Store) NoteNewOutputs(ctx context.Context, paths []string) error {
	return load.NoteNewOutputs(ctx, s.db, paths)
}
