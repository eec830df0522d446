package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

type dashboardOptions struct {
	selectOptions
	path   string
	alerts []string
}

func (o *dashboardOptions) register(a *app, cmd *cobra.Command) {
	o.selectOptions.register(a, cmd)
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "the `file` to write, or - for standard output")
}

func newDashboard(a *app) *cobra.Command {
	var o dashboardOptions
	cmd := &cobra.Command{
		Use:   "dashboard -o FILE.html",
		Short: "Write every report that has data on one page",
		Long: `Write one HTML file with a chart and a table for each report that has data.
It needs no script and no network, so it can be mailed, printed or served.`,
		Example: `  tally dashboard -o dashboard.html
  tally dashboard --period last-week --kiosk park -o park.html`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := o.resolve(a, nil); err != nil {
				return err
			}
			return o.run(cmd.Context(), a)
		},
	}
	o.register(a, cmd)
	return cmd
}

func (o *dashboardOptions) resolve(a *app, _ []string) error {
	if o.path == "" || !slices.Contains([]string{"", ".html", ".htm"}, strings.ToLower(filepath.Ext(o.path))) {
		return usage("dashboard needs -o FILE.html", "-o - writes it to standard output")
	} else if o.path == "-" {
		o.path = ""
	}
	return cmp.Or(o.selectOptions.resolve(a), a.refuseOverwrite("-o", o.path))
}

func (o *dashboardOptions) run(ctx context.Context, a *app) error {
	o.Top = cmp.Or(o.Top, 10)
	var page render.Page
	var warnings []store.Problem
	err := a.store().Read(ctx, func(r *store.Reader) (err error) {
		page, warnings, err = o.page(r, a.Now())
		return err
	})
	if err != nil {
		return err
	}
	a.warn(warnings...)
	return a.writeTo(ctx, o.path, page.Write)
}

const minutes = "2006-01-02 15:04 MST"

func (o *dashboardOptions) page(r *store.Reader, now time.Time) (page render.Page, warnings []store.Problem, err error) {
	page = render.Page{Title: "Dashboard", Notes: append(o.alerts, "Made by tally on "+now.Format(minutes))}
	var empty error
	for _, name := range []string{store.TopFlavors, store.AboveAverage, store.TopBigram} {
		d, _ := store.FindReport(name)
		report, err := r.Prepare(d, o.Selection)
		if errors.Is(err, store.ErrNoData) {
			empty = cmp.Or(empty, err)
			continue
		} else if err != nil {
			return page, nil, err
		}
		result, err := r.Query(report.Statement)
		if err != nil {
			return page, nil, err
		}
		t := present(d, o.Selection, result)
		var rows [][]render.Cell
		for row, err := range t.Rows {
			if rows = append(rows, row); err != nil {
				return page, nil, err
			}
		}
		loaded, err := lastLoaded(r, d, now.Location())
		if err != nil {
			return page, nil, err
		}
		t.Rows, t.Notes = listRows(rows), append(report.Notes, loaded...)
		for _, w := range report.Warnings {
			t.Notes = append(t.Notes, "Note: "+w.Cause)
		}
		page.Sections, warnings = append(page.Sections, t), append(warnings, report.Warnings...)
	}
	if page.Sections == nil {
		return page, nil, empty
	}
	return page, warnings, nil
}

// lastLoaded returns a note on when a report's tables were last loaded, if they ever were.
func lastLoaded(r *store.Reader, d store.Definition, zone *time.Location) ([]string, error) {
	var times []string
	log, catalogue := d.Tables()
	for _, table := range []string{log, catalogue} {
		at, err := r.LastLoaded(table)
		if err != nil {
			return nil, err
		}
		if !at.IsZero() {
			times = append(times, table+" "+at.In(zone).Format(minutes))
		}
	}
	if times == nil {
		return nil, nil
	}
	return []string{"Last loaded: " + strings.Join(times, ", ")}, nil
}
