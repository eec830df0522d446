package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

type loadCommand struct {
	Load loadOptions
	Save saveOptions
}

func newLoad(a *app) *cobra.Command {
	return a.command(&loadCommand{}, &cobra.Command{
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

In a FILE that does not exist, * and ** match, and {kiosk}, {runner}, {type} and
{date} match part of a name and act as --set. Put it in quotes.`,
		Example: `  tally load sales till/*.csv
  tally load sales 'tills/{kiosk}/*.csv' --save tills
  tally load diary garmin.csv --set runner=Ada --unit km
  tally load visits access.log access.log.1.gz
  tally load pages /var/www/html --tidy-paths
  tally load sales march.xlsx --dry-run`,
		Args:              needs("a table: " + strings.Join(store.Tables(), ", ")),
		ValidArgsFunction: completeThenFiles(store.Tables()),
	})
}

func (o *loadCommand) run(a *app, cmd *cobra.Command, args []string) error {
	table, files := args[0], orStdin(args[1:])
	if err := o.Save.resolve(a, cmd.Flags(), &o.Load, table, files); err != nil {
		return err
	}
	if err := o.Load.resolve(a, cmd.Flags(), files); err != nil {
		return err
	}
	results, err := o.Load.load(cmd.Context(), a, a.store(), table, files)
	for _, r := range results {
		err = cmp.Or(err, a.say(summary(table, r, "--where")))
	}
	if err != nil || o.Load.DryRun {
		return err
	}
	return o.Save.save(cmd.Context(), a, files)
}
