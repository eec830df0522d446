package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/show/dashboard"
	"github.com/tally/tally/store"
)

type dashboardCommand struct{ Flags option.Dashboard }

func newDashboard(a *app) *cobra.Command {
	return newCommand(a, &dashboardCommand{}, &cobra.Command{
		Use:   "dashboard [FILE.sql...] -o FILE.html",
		Short: "Write one page of totals, trends and rankings",
		Long: `Write one HTML file that says how fresh the data is, how much there was and
whether that is up or down, and then shows the trend and the rankings. Each
FILE.sql adds a report of your own. The page needs no script and no network, so
it can be mailed, printed or served.

A period is compared with the one before, unless --compare names another. With no
period, the totals compare the latest 30 days of data with the 30 before.
Distances are in km, unless --distance-unit is given. Here --by takes only day,
week, month, quarter or year, and gives the trend a column for each.`,
		Example: `  tally dashboard -o dashboard.html
  tally dashboard --period last-month --compare year-ago -o month.html
  tally dashboard --period last-week -o 'out/{kiosk}.html'
  tally dashboard busy.sql --param least=100 -o dashboard.html`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"sql"}, cobra.ShellCompDirectiveFilterFileExt),
	})
}

func (c *dashboardCommand) run(a *app, cmd *cobra.Command, queryFiles []string) error {
	job, err := newDashboardJob(a, c.Flags, cmd.Flags(), queryFiles)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	paths, err := job.paths(ctx, a.database())
	if err != nil {
		return err
	}
	return sparingLoaded(ctx, a, "output", paths, func() error { return job.write(ctx, a, nil) })
}

// dashboardJob is a dashboard whose flags have been checked, ready to be written.
type dashboardJob struct {
	options     dashboard.Options
	selection   store.Selection
	destination *destination
}

// newDashboardJob checks the flags and reads the user's reports. It does not open the database.
func newDashboardJob(a *app, o option.Dashboard, flags *pflag.FlagSet, queryFiles []string) (*dashboardJob, error) {
	if !isPagePath(o.Path) {
		return nil, option.Bad("output", "must name the FILE.html to write", "")
	}
	if err := checkTrendStep(o.Selection.By); err != nil {
		return nil, err
	}
	reports, err := readOwnReports(a, queryFiles)
	if err != nil {
		return nil, err
	}
	selection, err := o.Selection.Resolve(flags, a.env.Now(), reports, a.printer.warn)
	if err != nil {
		return nil, err
	}
	selection.MarkEmpty = true
	selection.DistanceUnit = cmp.Or(selection.DistanceUnit, "km")
	if err := checkOwnReports(reports, selection); err != nil {
		return nil, err
	}
	to, err := newDestination(a, option.Output{Path: o.Path, Folder: o.Folder}, "html", queryFiles)
	if err != nil {
		return nil, err
	}
	if kinds := to.split.Kinds; len(kinds) > 1 {
		return nil, option.Bad("output", "takes {"+kinds[0]+"} or {"+kinds[1]+"}, and not both", "")
	}
	if err := checkSplit(to.split, selection, reports); err != nil {
		return nil, err
	}
	options := dashboard.Options{
		Title:      o.Title,
		Currency:   o.Currency,
		SplitBy:    cmp.Or(to.split.Kinds...),
		Reports:    reports,
		ParamNotes: o.Selection.ParamNotes(),
		GivenFlags: option.GivenSelectingFlags(flags),
	}
	return &dashboardJob{options: options, selection: selection, destination: to}, nil
}

func isPagePath(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return path != "" && slices.Contains([]string{"", ".html", ".htm"}, extension)
}

// checkTrendStep checks --by, which on the dashboard makes no groups.
func checkTrendStep(by string) error {
	if by == "" || slices.Contains(dashboard.Steps, by) {
		return nil
	}
	if slices.Contains(option.SplitKinds, by) {
		remedy := option.Remedy("output", "out/{"+by+"}.html", "writes a page for each "+by)
		return option.Bad("by", "does not take "+by+" on the dashboard", "", remedy)
	}
	return option.Bad("by", "is the step of the dashboard's trend", "it takes "+strings.Join(dashboard.Steps, ", "))
}

func readOwnReports(a *app, files []string) ([]store.Definition, error) {
	var reports []store.Definition
	for _, file := range files {
		if !option.IsReportFile(file) {
			remedy := option.Remedy("output", "", "names the file to write")
			return nil, option.Usage(file+" is not a FILE.sql", "the built-in reports are on the page already", remedy)
		}
		report, err := findReport(a, file)
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// checkOwnReports fails if a report cannot run with a selection. A flag that does not narrow it is no fault here.
func checkOwnReports(reports []store.Definition, selection store.Selection) error {
	selection.By = ""
	for _, report := range reports {
		if err := report.Check(selection); err != nil {
			return err
		}
	}
	return nil
}

func (j *dashboardJob) paths(ctx context.Context, database *store.Store) ([]string, error) {
	return j.destination.paths(ctx, database, j.options.NamesReport(), j.selection)
}

// write writes the pages. sources are those of tally.toml, if update is the caller.
func (j *dashboardJob) write(ctx context.Context, a *app, sources []dashboard.SourceStatus) error {
	options := j.options
	options.Sources = sources
	query := func(r *store.Reader, file outputFile) (content, error) {
		page, warnings, err := options.Page(r, file.selection, file.name)
		if err != nil {
			return nil, err
		}
		j.destination.warn(j.destination.path, warnings...)
		return page.Write, nil
	}
	return j.destination.writeEach(ctx, a.database(), options.NamesReport(), j.selection, query)
}
