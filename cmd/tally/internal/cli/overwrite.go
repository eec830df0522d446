package cli

import (
	"context"
	"os"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// This file keeps -o and --rejects from overwriting the database, a file that is being read, or one that has been
// loaded. For an update, project.OwnFiles does that.

// refuseLoaded fails if one of a flag's paths leads to a file that has been loaded.
func refuseLoaded(ctx context.Context, a *app, flag string, files ...string) error {
	// The error is left to the commands that need the database. `tally run` works without one.
	loaded, _ := a.database().LoadedAmong(ctx, files)
	if len(loaded) > 0 {
		return option.Bad(flag, "would overwrite "+loaded[0]+", which has been loaded", project.LoadedFileHint)
	}
	return nil
}

// sparingLoaded calls write, unless one of the paths that a flag has it write leads to a file that has been loaded.
func sparingLoaded(ctx context.Context, a *app, flag string, files []string, write func() error) error {
	if err := refuseLoaded(ctx, a, flag, files...); err != nil {
		return err
	}
	newPaths := slices.DeleteFunc(slices.Clone(files), func(path string) bool {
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

// refuseOverwrite fails if a flag's path is the database, or a file that one of some FILE arguments stands for.
func refuseOverwrite(a *app, flag, path string, files []string) error {
	if path == "" {
		return nil
	}
	if a.database().Owns(paths.Target(path)) {
		return option.Bad(flag, "names the database itself", "name another file")
	}
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return nil
	}
	for _, file := range files {
		if wouldRead(a.env, file, output) {
			return option.Bad(flag, "names "+path+", which is being read", "name another file")
		}
	}
	return nil
}

// wouldRead reports whether reading a FILE argument would read a certain file.
func wouldRead(env Env, argument string, file os.FileInfo) bool {
	if stdin, ok := env.Stdin.(*os.File); ok && argument == standardStream {
		redirected, err := stdin.Stat()
		return err == nil && os.SameFile(redirected, file)
	}
	matches, _ := pattern.ForInput("", argument).Find()
	return slices.ContainsFunc(matches, func(match pattern.Match) bool { return paths.LeadsTo(match.Path, file) })
}
