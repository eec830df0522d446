package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/problem"
)

// warnOfDoubles tells of the workouts that count twice under the target of an alias, and of how to mend that.
func warnOfDoubles(ctx context.Context, a *app, alias store.Rule) error {
	var found []store.Doubles
	err := a.database().Read(ctx, func(r *store.Reader) (err error) {
		found, err = r.Doubles(alias.Kind, alias.CountsAs)
		return err
	})
	for _, doubles := range found {
		a.printer.warn(store.Problem{
			Cause: fmt.Sprintf("%s and %s have %s in common, now counted twice",
				cmp.Or(doubles.Files[0], "stdin"), cmp.Or(doubles.Files[1], "stdin"),
				problem.Plural(doubles.Workouts, "workout")),
			Hint: hintForDoubles(a, doubles),
		})
	}
	return err
}

// hintForDoubles gives the command that replaces the first of the files that is still there.
func hintForDoubles(a *app, doubles store.Doubles) string {
	const lead = "to count each once, run "
	replace := store.Flag{Name: store.Replace.Flag()}
	for _, stored := range doubles.Files {
		file := store.Locate(stored)
		if _, err := os.Stat(file); err != nil || !filepath.IsAbs(file) {
			continue
		}
		if update := updateOf(a, "diary", file); update != nil {
			return lead + update.AnswerCommand(replace, file, a.databasePath())
		}
		flags := []store.Flag{replace, {Name: "db", Value: a.databasePath()}}
		command := "tally load diary " + store.ShellWord(file) + " " + store.CommandLine(flags)
		return lead + command + "\n  with any other flags that you loaded it with"
	}
	return "neither file is there: load one of them again with --replace, or delete the copies in sqlite3"
}

// updateOf returns the update of a source that loads a file into a table, or nil if there is none.
func updateOf(a *app, table, file string) *project.SourceUpdate {
	skipsNone := func(string) bool { return false }
	for _, p := range projectsNear(a) {
		// It fails only if no source has the file.
		updates, _ := project.PlanUpdate(p, nil, file, skipsNone)
		for _, update := range updates {
			if update.Source.Table == table {
				return update
			}
		}
	}
	return nil
}
