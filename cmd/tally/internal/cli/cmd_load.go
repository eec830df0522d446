package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

type loadCommandOptions struct {
	load loadOptions
	save saveOptions
}

func newLoad(a *app) *cobra.Command {
	var o loadCommandOptions
	cmd := &cobra.Command{
		Use:   "load TABLE [FILE...]",
		Short: "Add files to the database",
		Long: `Add files to a table, creating the database if need be. With no FILE, or -,
standard input is read. All the files are stored, or none.

  flavors  name
  sales    kiosk, flavor, scoops, and perhaps date
  diary    runner, type, distance, and perhaps date
  pages    page_code, title
  visits   page_code, and perhaps visit_id, date and views

A file may be CSV, xlsx, JSON, an access log or a counted file, plain or gzipped.
Loading it again adds only what is new. For pages, a FILE may also be a site's
folder, whose HTML files give their titles.

In a FILE that does not exist, * and ** match, and {kiosk}, {runner}, {type} and
{date} match part of a name and act as --set. Put it in quotes.`,
		Example: `  tally load sales till/*.csv
  tally load sales 'tills/{kiosk}/*.csv' --save tills
  tally load diary garmin.csv --set runner=Ada --unit km
  tally load visits access.log access.log.1.gz
  tally load pages /var/www/html --tidy-paths
  tally load sales last-7-days.csv --refresh
  tally load sales march.xlsx --dry-run`,
		Args:              takes("a table: "+strings.Join(store.Tables(), ", "), anyNumber),
		ValidArgsFunction: completeThenFiles(store.Tables()),
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(a, cmd, args[0], orStdin(args[1:])) },
	}
	o.load.register(cmd)
	o.save.register(cmd)
	return cmd
}

func (o *loadCommandOptions) run(a *app, cmd *cobra.Command, table string, files []string) error {
	if err := o.save.resolve(a, cmd, &o.load, table, files); err != nil {
		return err
	}
	if err := o.load.resolve(a, files); err != nil {
		return err
	}
	if o.load.dryRun {
		return o.load.preview(cmd.Context(), a, a.store(), table, files)
	}
	results, err := o.load.run(cmd.Context(), a, a.store(), table, files)
	for _, r := range results {
		err = cmp.Or(err, a.say(summary(table, r, "--where")))
	}
	if err != nil {
		return err
	}
	return o.save.run(cmd.Context(), a)
}
