package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/dashboard"
	"github.com/tally/tally/store"
)

type dashboardOptions struct {
	selection selectOptions
	output    outputOptions
	// reports are the user's own.
	reports []store.Definition
}

func newDashboard(a *app) *cobra.Command {
	var o dashboardOptions
	cmd := &cobra.Command{
		Use:   "dashboard [FILE.sql...] -o FILE.html",
		Short: "Write one page of totals, trends and rankings",
		Long: `Write one HTML file that says how fresh the data is, how much there was and
whether that is up or down, and then shows the trend and the rankings. Each
FILE.sql adds a report of your own. The page needs no script and no network, so
it can be mailed, printed or served.

A period is held against the one before, unless --compare names another. With no
period, the totals hold the latest 30 days of data against the 30 before.
Distances are in km, unless --distance-unit is given.`,
		Example: `  tally dashboard -o dashboard.html
  tally dashboard --period last-month --compare year-ago -o month.html
  tally dashboard --period last-week -o 'out/{kiosk}.html'
  tally dashboard busy.sql --param least=100 -o dashboard.html`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"sql"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := o.resolve(a, args); err != nil {
				return err
			}
			return o.run(cmd.Context(), a, nil)
		},
	}
	o.register(a, cmd)
	return cmd
}

func (o *dashboardOptions) register(a *app, cmd *cobra.Command) {
	o.selection.register(a, cmd)
	cmd.Flags().Lookup("by").Usage = "draw the trend by this `step`: " + strings.Join(dashboard.Steps(), ", ")
	cmd.Flags().Lookup("compare").Usage = "hold the period against this `period`: previous, year-ago, or one that --period takes"
	cmd.Flags().StringVarP(&o.output.path, "output", "o", "", "the `file` to write, or - for standard output; with {kiosk} or {type} in it, a file for each")
}

// resolve checks the flags and reads the user's reports. It does not open the database.
func (o *dashboardOptions) resolve(a *app, reportFiles []string) error {
	extension := strings.ToLower(filepath.Ext(o.output.path))
	if o.output.path == "" || !slices.Contains([]string{"", ".html", ".htm"}, extension) {
		return pathError{usage("dashboard needs -o FILE.html", "-o - writes it to standard output")}
	}
	if by := o.selection.By; by == "kiosk" || by == "type" {
		return usage("--by "+by+" does not apply to dashboard", "-o 'out/{"+by+"}.html' writes a page for each "+by)
	}
	if err := o.selection.resolve(a); err != nil {
		return err
	}
	o.selection.MarkEmpty = true
	o.selection.DistanceUnit = cmp.Or(o.selection.DistanceUnit, "km")
	if err := o.output.resolve(a, "html", reportFiles...); err != nil {
		return err
	}
	if err := o.output.resolveSplit(); err != nil {
		return err
	}
	for _, file := range reportFiles {
		if err := o.addReport(a, file); err != nil {
			return err
		}
	}
	for _, name := range o.selection.unusedParams(o.reports...) {
		a.warn(store.Problem{Cause: "no FILE.sql has :" + name + ", which --param gives"})
	}
	return nil
}

func (o *dashboardOptions) addReport(a *app, file string) error {
	if !isReportFile(file) {
		return usage(file+" is not a FILE.sql", "the built-in reports are on the page already, and -o names the file to write")
	}
	d, err := a.findReport(file)
	if err != nil {
		return err
	}
	// Here --by is the step of the trend, and groups no report.
	s := o.selection.Selection
	s.By = ""
	if err := d.Check(s); err != nil {
		return err
	}
	if kind := o.output.split; kind != "" && d.Check(s, kind) != nil {
		return cannotSplit(d, kind)
	}
	o.reports = append(o.reports, d)
	return nil
}

// run writes the pages. sources are those of tally.toml, if update is the caller.
func (o *dashboardOptions) run(ctx context.Context, a *app, sources []dashboard.Source) error {
	options := dashboard.Options{Split: o.output.split, Reports: o.reports, ParamNotes: o.selection.paramNotes(), Sources: sources}
	return a.store().Read(ctx, func(r *store.Reader) error {
		d, warnings, err := dashboard.New(r, options)
		if err != nil {
			return err
		}
		a.warnOnce(warnings...)
		return o.output.writeEach(ctx, a, r, d.NamesReport(), o.selection.Selection, func(s store.Selection) (content, error) {
			page, warnings, err := d.Page(s)
			if err != nil {
				return nil, err
			}
			a.warnOnce(warnings...)
			return page.Write, nil
		})
	})
}
