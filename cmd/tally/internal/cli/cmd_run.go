package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

type runOptions struct {
	load           loadOptions
	report         reportOptions
	flavors, pages []string
}

func newRun(a *app) *cobra.Command {
	var o runOptions
	cmd := &cobra.Command{
		Use:   "run REPORT|FILE.sql [FILE...]",
		Short: "Print a report straight from files, and store nothing",
		Long: `Load files into a database in memory, print a report, and store nothing.
The files are the sales, diary or visits that the report reads. With no FILE,
or -, standard input is read.

` + strings.TrimRight(reportList(), "\n"),
		Example: `  tally run top-flavors sales.csv --kiosk park
  tally run above-average < diary.txt
  tally run top-bigram access.log --pages crawl.csv --top 5`,
		Args:              takes("a report: "+strings.Join(reportNames(), ", "), anyNumber),
		ValidArgsFunction: completeThenFiles(reportNames()),
		RunE:              func(cmd *cobra.Command, args []string) error { return o.run(a, cmd, args[0], orStdin(args[1:])) },
	}
	o.load.register(cmd)
	o.report.register(a, cmd)
	cmd.Flags().StringArrayVar(&o.flavors, "flavors", nil, "a `file` that lists the flavors, for a report on sales")
	cmd.Flags().StringArrayVar(&o.pages, "pages", nil, "a `file` of pages and titles, for a report on visits")
	return cmd
}

func (o *runOptions) run(a *app, cmd *cobra.Command, name string, files []string) error {
	catalogues := slices.Concat(o.flavors, o.pages)
	inputs := slices.Concat(catalogues, files)
	d, err := o.report.resolveNamed(a, name, inputs...)
	if err != nil {
		return err
	}
	if err := o.load.resolve(a, inputs); err != nil {
		return err
	}
	if isReportFile(name) {
		if err := a.refuseOverwrite("--rejects", o.load.rejects, name); err != nil {
			return err
		}
	}
	log, catalogue := d.Tables()
	if log == "" {
		return usage("run cannot tell which table the files of "+d.Name+" are for", "it takes a report that reads the selected_ relations of one log")
	}
	for _, flag := range []string{"flavors", "pages"} {
		if cmd.Flags().Changed(flag) && flag != catalogue {
			return usage("--"+flag+" does not apply to "+d.Name, "")
		}
	}
	ctx := cmd.Context()
	memory := store.NewInMemory()
	defer memory.Close()
	load := func(options *loadOptions, table string, files []string) error {
		if options.dryRun {
			return options.preview(ctx, a, memory, table, files)
		}
		_, err := options.run(ctx, a, memory, table, files)
		return err
	}
	if catalogues != nil {
		if err := load(splitOffCatalogue(&o.load), catalogue, catalogues); err != nil {
			return err
		}
	}
	if err := load(&o.load, log, files); err != nil || o.load.dryRun {
		return err
	}
	return o.report.run(ctx, a, memory, d)
}

// splitOffCatalogue returns the options for the files of --flavors and --pages:
// the flags that hold for any file, and the --map of a catalogue's own fields,
// which it removes from o.
func splitOffCatalogue(o *loadOptions) *loadOptions {
	c := &loadOptions{
		dryRun:      o.dryRun,
		LoadOptions: store.LoadOptions{Encoding: o.Encoding, KeepQuery: o.KeepQuery, TidyPaths: o.TidyPaths, SkipBad: o.SkipBad},
	}
	o.Map = slices.DeleteFunc(o.Map, func(pair string) bool {
		own := strings.HasPrefix(pair, "title=") || strings.HasPrefix(pair, "name=")
		if own {
			c.Map = append(c.Map, pair)
		}
		return own
	})
	return c
}
