package cli

import (
	"context"
	"os"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/store"
)

// This file keeps -o and --rejects from overwriting a file that has been loaded. For an update, project.OwnFiles
// does that.

// refuseLoaded fails if one of a flag's paths leads to a file that has been loaded.
func refuseLoaded(ctx context.Context, a *app, flag string, paths ...string) error {
	// A command that needs the database says what is wrong with it, and run does without.
	loaded, _ := a.database().LoadedAmong(ctx, paths)
	if len(loaded) > 0 {
		return option.Bad(flag, "would overwrite "+loaded[0]+", which has been loaded", project.LoadedFileHint)
	}
	return nil
}

// sparingLoaded calls write, unless one of the paths that a flag has it write leads to a file that has been loaded.
func sparingLoaded(ctx context.Context, a *app, flag string, paths []string, write func() error) error {
	if err := refuseLoaded(ctx, a, flag, paths...); err != nil {
		return err
	}
	newPaths := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
	writeErr := write()
	if err := a.database().NoteNewOutputs(ctx, newPaths); err != nil {
		a.printer.warn(store.Problem{
			Flag:  store.Flag{Name: flag},
			Cause: "has taken the path of a loaded file that is gone, which could not be recorded: " + err.Error(),
			Hint:  "the next run will refuse to overwrite it, so name another file",
		})
	}
	return writeErr
}
