package cli

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/store"
)

type unloadCommand struct{}

func newUnload(a *app) *cobra.Command {
	return newCommand(a, &unloadCommand{}, &cobra.Command{
		Use:   "unload ID|FILE...",
		Short: "Undo some loads, or every load of a file",
		Long: `Undo the loads with these ids, and every load of each FILE, even a deleted one.
All of them are undone, the newest first, or none. A file whose name is a number
is given as ./7.

A load's rows go, and so do the flavors that nothing else lists or sells. Whatever
it changed or took back is put back. If a later load builds on it, nothing is
undone, and the hint has the command that undoes both.

A FILE's earlier loads may hold days that it no longer has, so to undo only its
latest copy, give that load's id. A warning says if such days have gone, and
names each file that the next update would load again.`,
		Example: `  tally loads
  tally unload 7 9
  tally unload tills/Park/week.csv`,
		Args:              needsFirstArg("the ID of a load, or a FILE"),
		ValidArgsFunction: cobra.FixedCompletions(nil, andFiles),
	})
}

func (*unloadCommand) run(a *app, cmd *cobra.Command, args []string) error {
	var ids []int64
	var files []string
	for _, arg := range args {
		if id, err := strconv.ParseInt(arg, 10, 64); err == nil {
			ids = append(ids, id)
		} else {
			files = append(files, arg)
		}
	}
	undone, err := a.database().UnloadAll(cmd.Context(), ids, files)
	if err != nil {
		return withDatabaseInHint(err, a)
	}
	var summaries []string
	for _, load := range undone {
		summary := fmt.Sprintf("undid load %d (%s): took back %s of %s",
			load.ID, load.File, rows(load.Rows), load.Table)
		if load.Restored > 0 {
			summary += ", and restored " + rows(load.Restored)
		}
		summaries = append(summaries, summary)
	}
	printErr := a.printer.say(summaries...)
	a.printer.warn(lostDaysWarnings(undone, ids)...)
	a.printer.warn(reloadWarnings(projectsNear(a), undone)...)
	return printErr
}

// lostDaysWarnings names each file whose earlier versions were undone with it, and had days that its last one lacks.
// The loads are newest first. Those that the user chose by their ids need no warning.
func lostDaysWarnings(undone []store.Unloaded, ids []int64) (warnings []store.Problem) {
	byFile := map[string][]store.Unloaded{}
	for _, load := range undone {
		if load.First != "" && !slices.Contains(ids, load.ID) {
			byFile[load.File] = append(byFile[load.File], load)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		latest := byFile[file][0]
		first, last := latest.First, latest.Last
		for _, load := range byFile[file] {
			first, last = min(first, load.First), max(last, load.Last)
		}
		if first == latest.First && last == latest.Last {
			continue
		}
		const cause = "the loads that were undone ran from %s to %s, but its last version covers only %s to %s"
		warnings = append(warnings, store.Problem{
			File:  file,
			Cause: fmt.Sprintf(cause, first, last, latest.First, latest.Last),
			Hint: "loading it again will not bring the other days back: export those anew, or restore a backup\n" +
				"to undo only a file's latest load, give the id that `tally loads` shows",
		})
	}
	return warnings
}

// withDatabaseInHint gives any --db or --config to the command that undoes the later loads too. Without it, that
// would undo the loads of another database.
func withDatabaseInHint(err error, a *app) error {
	needed, isNeeded := errors.AsType[*store.NeededError](err)
	flag := store.Flag{Name: "db", Value: a.DB}
	if a.DB == "" {
		flag = store.Flag{Name: "config", Value: a.Config}
	}
	if !isNeeded || flag.Value == "" {
		return err
	}
	return failure(store.Problem{Cause: err.Error(), Hint: needed.Hint(flag)})
}

// projectsNear returns the tally.toml beside the database, and the one that --config names or else the one in the
// current folder, if they can be read.
func projectsNear(a *app) (found []*project.Project) {
	places := []string{project.At(filepath.Dir(a.databasePath())).Path, project.At(a.Config).Path}
	for _, place := range slices.Compact(places) {
		p := project.At(place)
		if text, err := a.readFile(p.Path); err == nil && p.Parse(text) == nil {
			found = append(found, p)
		}
	}
	return found
}

// reloadWarnings names the files that an update would load again. With no project to say which those are, they are the
// ones that an update has read before.
func reloadWarnings(projects []*project.Project, undone []store.Unloaded) (warnings []store.Problem) {
	sourceFiles := project.FindSourceFiles(projects)
	for _, load := range undone {
		for _, file := range load.Reloadable {
			wouldBeRead := load.WasUpdated
			if projects != nil {
				wouldBeRead = sourceFiles.Has(load.Table, file)
			}
			if wouldBeRead {
				warnings = append(warnings, store.Problem{
					File:  file,
					Cause: "the next `tally update` will load it again",
					Hint:  "to keep its rows out, mend the file or move it out of its source",
				})
			}
		}
	}
	return warnings
}
