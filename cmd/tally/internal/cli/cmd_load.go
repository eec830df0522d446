package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

type loadCommand struct {
	Load option.Load
	Save string `flag:"save" help:"after a good load, add it to tally.toml as the source of this «name»"`
}

func newLoad(a *app) *cobra.Command {
	return newCommand(a, &loadCommand{}, &cobra.Command{
		Use:   "load TABLE [FILE...]",
		Short: "Add files to the database",
		Long: `Add files to a table, creating the database if need be. With no FILE, or -,
standard input is read. All the files are stored, or none.

  flavors  name
  sales    kiosk, flavor, scoops, and perhaps date, time, receipt, revenue or price
  diary    runner, type, distance, and perhaps date, time, activity_id, duration
  pages    page_code, title
  visits   page_code, and perhaps visit_id, views, date, time

A file may be CSV, xlsx, JSON, an access log, a track or a counted file, plain,
gzipped or zipped. Loading it again adds only what is new. For pages, a FILE may
also be a site's folder, whose HTML files give their titles.

A FILE in quotes may be a pattern. * matches part of a name, and ** any folders.
{kiosk}, {runner}, {type} and {date} match part of a name too, and give that
value to every row of the file.`,
		Example: `  tally load sales till/*.csv
  tally load sales 'tills/{kiosk}/*.csv' --save tills
  tally load diary garmin.csv --set runner=Ada --unit km
  tally load visits access.log access.log.1.gz
  tally load pages /var/www/html --tidy-paths
  tally load sales march.xlsx --dry-run`,
		Args:              needsFirstArg("a table: " + strings.Join(store.Tables(), ", ")),
		ValidArgsFunction: completeThenFiles(store.Tables()),
	})
}

func (c *loadCommand) run(a *app, cmd *cobra.Command, args []string) error {
	table := args[0]
	files := filesOrStdin(args[1:])
	if cmd.Flags().Changed("save") {
		saved := project.SavedLoad{Name: c.Save, Table: table, Files: files, Flags: cmd.Flags()}
		return c.loadAndSave(cmd.Context(), a, saved)
	}
	return c.load(cmd.Context(), a, table, files)
}

func (c *loadCommand) load(ctx context.Context, a *app, table string, files []string) error {
	if err := resolveLoad(a, &c.Load, files); err != nil {
		return err
	}
	job := loadJob{table: table, files: files, flags: c.Load, givesReasons: true}
	results, loadErr := job.run(ctx, a, a.database())
	var summaries []string
	for _, result := range results {
		summaries = append(summaries, withSums(summaryOf(table, result, "--where"), table, result.Sums)...)
	}
	printErr := a.printer.say(summaries...)
	return cmp.Or(loadErr, printErr)
}

func (c *loadCommand) loadAndSave(ctx context.Context, a *app, saved project.SavedLoad) error {
	if err := c.checkSave(a, saved); err != nil {
		return err
	}
	c.Load.Source = saved.Name
	if err := c.load(ctx, a, saved.Table, saved.Files); err != nil {
		return err
	}
	if c.Load.DryRun {
		return nil
	}
	// The file is read again, since it may have been edited during a long load.
	p, err := a.readProject()
	if err != nil {
		return err
	}
	text, err := saved.AddedTo(p)
	if err != nil {
		return err
	}
	if err := safefile.Write(ctx, p.Path, textContent(string(text))); err != nil {
		return err
	}
	a.printer.warn(saved.Warnings(p)...)
	update := updateCommandLine(a.Config, a.DB)
	summary := fmt.Sprintf("saved in %s as the source %q, which `%s` keeps loading", p.Path, saved.Name, update)
	return a.printer.say(summary)
}

// checkSave makes sure, before anything is loaded, that the load can be saved.
func (c *loadCommand) checkSave(a *app, saved project.SavedLoad) error {
	switch {
	case strings.TrimSpace(saved.Name) == "":
		return option.Bad("save", "needs a name", "")
	case slices.ContainsFunc(saved.Files, isStream):
		return option.Bad("save", "needs files that can be read again, and not standard input or a pipe", "")
	case c.Load.Source != "" && c.Load.Source != saved.Name:
		return option.Bad("source", "cannot name another source than the one that is saved", "")
	}
	p, err := a.readProject()
	if err != nil {
		return err
	}
	if pattern.Plain(p.Path).Matches(c.Load.RejectsFile) {
		return option.Bad("rejects", "names "+p.Path+", in which the source is saved", "name another file")
	}
	_, err = saved.AddedTo(p)
	return err
}

func isStream(path string) bool {
	if path == standardStream || path == "/dev/stdin" {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// updateCommandLine returns the update that has the --config and --db of a load. Either may be empty.
func updateCommandLine(config, database string) string {
	line := "tally update"
	for _, flag := range []store.Flag{{Name: "config", Value: config}, {Name: "db", Value: database}} {
		if flag.Value != "" {
			line += " " + flag.String()
		}
	}
	return line
}
