package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/show/dashboard"
	"github.com/tally/tally/store"
)

type dashboardOptions struct {
	Selection selectOptions
	Path      string `flag:"output,o" help:"the «file» to write, or - for standard output; with {kiosk} or {type} in it, a file for each"`
	Title     string `flag:"title" help:"the «text» that heads the page, such as the organisation's name"`

	output outputOptions
	// reports are the user's own, and given the selecting flags that were given.
	reports []store.Definition
	given   []string
}

func newDashboard(a *app) *cobra.Command {
	return a.command(&dashboardOptions{}, &cobra.Command{
		Use:   "dashboard [FILE.sql...] -o FILE.html",
		Short: "Write one page of totals, trends and rankings",
		Long: `Write one HTML file that says how fresh the data is, how much there was and
whether that is up or down, and then shows the trend and the rankings. Each
FILE.sql adds a report of your own. The page needs no script and no network, so
it can be mailed, printed or served.

A period is held against the one before, unless --compare names another. With no
period, the totals hold the latest 30 days of data against the 30 before.
Distances are in km, unless --distance-unit is given. --by is the step of the trend.`,
		Example: `  tally dashboard -o dashboard.html
  tally dashboard --period last-month --compare year-ago -o month.html
  tally dashboard --period last-week -o 'out/{kiosk}.html'
  tally dashboard busy.sql --param least=100 -o dashboard.html`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"sql"}, cobra.ShellCompDirectiveFilterFileExt),
	})
}

func (o *dashboardOptions) run(a *app, cmd *cobra.Command, args []string) error {
	if err := o.resolve(a, cmd.Flags(), args); err != nil {
		return err
	}
	return o.write(cmd.Context(), a, nil)
}

// resolve checks the flags and reads the user's reports. It does not open the database.
func (o *dashboardOptions) resolve(a *app, flags *pflag.FlagSet, queries []string) (err error) {
	s := &o.Selection.Selection
	switch {
	case o.Path == "" || !slices.Contains([]string{"", ".html", ".htm"}, strings.ToLower(filepath.Ext(o.Path))):
		return badFlag("output", "must name the FILE.html to write", "")
	case s.By == "kiosk" || s.By == "type":
		return badFlag("by", "does not take "+s.By+" on the dashboard", "", way("output", "out/{"+s.By+"}.html", "writes a page for each "+s.By))
	case s.By != "" && !slices.Contains(dashboard.Steps, s.By):
		return badFlag("by", "is the step of the dashboard's trend", "it takes "+strings.Join(dashboard.Steps, ", "))
	}
	for _, file := range queries {
		if !isReportFile(file) {
			return usage(file+" is not a FILE.sql", "the built-in reports are on the page already", way("output", "", "names the file to write"))
		}
		d, err := a.findReport(file)
		if err != nil {
			return err
		}
		o.reports = append(o.reports, d)
	}
	o.given, err = o.Selection.resolve(a, flags, o.reports...)
	if err != nil {
		return err
	}
	s.MarkEmpty, s.DistanceUnit = true, cmp.Or(s.DistanceUnit, "km")
	ungrouped := *s
	ungrouped.By = ""
	for _, d := range o.reports {
		if err := d.Check(ungrouped); err != nil {
			return err
		}
	}
	o.output.Path = o.Path
	return cmp.Or(o.output.resolve(a, "html", queries...), o.output.resolveSplit(*s, o.reports...))
}

// write writes the pages. sources are those of tally.toml, if update is the caller.
func (o *dashboardOptions) write(ctx context.Context, a *app, sources []dashboard.SourceStatus) error {
	d := dashboard.Options{Title: o.Title, SplitBy: o.output.split, Reports: o.reports, ParamNotes: o.Selection.paramNotes(), GivenFlags: o.given, Sources: sources}
	return o.output.writeEach(ctx, a, a.store(), d.NamesReport(), o.Selection.Selection, func(r *store.Reader, s store.Selection) (content, error) {
		page, warnings, err := d.Page(r, s)
		a.warn(warnings...)
		return page.Write, err
	})
}
