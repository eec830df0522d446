package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/store"
)

type runCommand struct {
	Load    option.Load
	Report  option.Report
	Flavors []string `flag:"flavors" help:"a «file» that lists the flavors, for a report on sales"`
	Pages   []string `flag:"pages" help:"a «file» of pages and titles, for a report on visits"`
}

func newRun(a *app) *cobra.Command {
	names, list := builtInReports()
	return newCommand(a, &runCommand{}, &cobra.Command{
		Use:   "run REPORT|FILE.sql [FILE...]",
		Short: "Print a report straight from files, and store nothing",
		Long: `Load files into a temporary database, print a report, and store nothing.
The files are the sales, diary or visits that the report reads. With no FILE,
or -, standard input is read. A file that names no kiosk or runner gets its
own name as one.
` + list,
		Example: `  tally run top-flavors sales.csv --kiosk park
  tally run above-average < diary.txt
  tally run top-bigram access.log --pages crawl.csv --top 5`,
		Args:              needsFirstArg("a report: " + strings.Join(names, ", ")),
		ValidArgsFunction: completeThenFiles(names),
	})
}

func (c *runCommand) run(a *app, cmd *cobra.Command, args []string) error {
	logFiles := filesOrStdin(args[1:])
	job, err := newNamedReportJob(a, c.Report, cmd.Flags(), args[0], slices.Concat(c.Flavors, c.Pages, logFiles))
	if err != nil {
		return err
	}
	if err := resolveLoad(a, &c.Load, job.destination.inputs); err != nil {
		return err
	}
	loads, err := c.loadsFor(job.report, cmd.Flags(), logFiles)
	if err != nil {
		return err
	}
	// The report checks this too, but by then the loads would have written their rejects.
	if err := refuseLoaded(cmd.Context(), a, "output", job.destination.path); err != nil {
		return err
	}
	memory := newDatabaseFor(job)
	defer memory.Close()
	for _, load := range loads {
		if _, err := load.run(cmd.Context(), a, memory); err != nil {
			return err
		}
	}
	if c.Load.DryRun {
		return nil
	}
	return job.run(cmd.Context(), a, memory)
}

// newDatabaseFor returns an empty database that will keep no more than a report needs.
func newDatabaseFor(job *reportJob) *store.Store {
	// With a file for each period, the report is run for more selections than its own.
	if job.destination.split.Units != nil {
		return store.NewInMemory()
	}
	return store.NewForReport(job.report, job.selection)
}

// loadsFor returns the loads that fill a report's tables: its catalogue, if one was given, and then its log.
func (c *runCommand) loadsFor(report store.Definition, flags *pflag.FlagSet, logFiles []string) ([]loadJob, error) {
	log, catalogue := report.Tables()
	if log == "" {
		cause := "run cannot tell which table the files of " + report.Name + " are for"
		return nil, option.Usage(cause, "it takes a report that reads the selected_ relations of one log")
	}
	for _, flag := range []string{"flavors", "pages"} {
		if flags.Changed(flag) && flag != catalogue {
			return nil, option.Bad(flag, "does not apply to "+report.Name, "")
		}
	}
	catalogueFiles := slices.Concat(c.Flavors, c.Pages)
	if len(catalogueFiles) == 0 {
		return []loadJob{{table: log, files: logFiles, flags: c.Load, namesOwners: true}}, nil
	}
	catalogueFlags, logFlags := shareFlags(c.Load)
	return []loadJob{
		{table: catalogue, files: catalogueFiles, flags: catalogueFlags},
		{table: log, files: logFiles, flags: logFlags, namesOwners: true},
	}, nil
}

// shareFlags gives the catalogue the flags that hold for any file, and the --map of its own fields. The log gets
// every flag but that --map.
func shareFlags(all option.Load) (catalogue, log option.Load) {
	catalogue.DryRun = all.DryRun
	catalogue.LoadOptions = store.LoadOptions{
		Encoding:  all.Encoding,
		KeepQuery: all.KeepQuery,
		TidyPaths: all.TidyPaths,
		Site:      all.Site,
		SkipBad:   all.SkipBad,
	}
	log = all
	log.Map = nil
	for _, pair := range all.Map {
		if strings.HasPrefix(pair, "title=") || strings.HasPrefix(pair, "name=") {
			catalogue.Map = append(catalogue.Map, pair)
		} else {
			log.Map = append(log.Map, pair)
		}
	}
	return catalogue, log
}
