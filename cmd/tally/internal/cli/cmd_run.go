package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

type runOptions struct {
	Load    loadOptions
	Report  reportOptions
	Flavors []string `flag:"flavors" help:"a «file» that lists the flavors, for a report on sales"`
	Pages   []string `flag:"pages" help:"a «file» of pages and titles, for a report on visits"`
}

func newRun(a *app) *cobra.Command {
	names, list := builtInReports()
	return a.command(&runOptions{}, &cobra.Command{
		Use:   "run REPORT|FILE.sql [FILE...]",
		Short: "Print a report straight from files, and store nothing",
		Long: `Load files into a database in memory, print a report, and store nothing.
The files are the sales, diary or visits that the report reads. With no FILE,
or -, standard input is read.
` + list,
		Example: `  tally run top-flavors sales.csv --kiosk park
  tally run above-average < diary.txt
  tally run top-bigram access.log --pages crawl.csv --top 5`,
		Args:              needs("a report: " + strings.Join(names, ", ")),
		ValidArgsFunction: completeThenFiles(names),
	})
}

func (o *runOptions) run(a *app, cmd *cobra.Command, args []string) error {
	ctx, flags := cmd.Context(), cmd.Flags()
	files, lists := orStdin(args[1:]), slices.Concat(o.Flavors, o.Pages)
	if err := o.Report.resolveNamed(a, flags, args[0], slices.Concat(lists, files)...); err != nil {
		return err
	}
	if err := o.Load.resolve(a, flags, o.Report.Output.inputs); err != nil {
		return err
	}
	d := o.Report.report
	log, catalogue := d.Tables()
	if log == "" {
		return usage("run cannot tell which table the files of "+d.Name+" are for", "it takes a report that reads the selected_ relations of one log")
	}
	for _, flag := range []string{"flavors", "pages"} {
		if flags.Changed(flag) && flag != catalogue {
			return badFlag(flag, "does not apply to "+d.Name, "")
		}
	}
	memory := store.NewInMemory()
	defer memory.Close()
	if lists != nil {
		if _, err := splitOffCatalogue(&o.Load).load(ctx, a, memory, catalogue, lists); err != nil {
			return err
		}
	}
	if _, err := o.Load.load(ctx, a, memory, log, files); err != nil || o.Load.DryRun {
		return err
	}
	return o.Report.write(ctx, a, memory)
}

// splitOffCatalogue returns the options for the files of --flavors and --pages:
// the flags that hold for any file, and the --map of a catalogue's own fields,
// which it removes from o.
func splitOffCatalogue(o *loadOptions) *loadOptions {
	c := &loadOptions{
		DryRun:      o.DryRun,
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
