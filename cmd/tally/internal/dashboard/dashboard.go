// Package dashboard decides what the dashboard says: how fresh the data is, the
// totals, the trends and the rankings. render writes the page.
package dashboard

import (
	"errors"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// Options are what all the pages of a dashboard share.
type Options struct {
	// Split is "kiosk" or "type" if each name of that kind has a page of its own.
	Split string
	// Reports are the user's own, and ParamNotes say what their parameters are.
	Reports    []store.Definition
	ParamNotes []string
	// Sources are those of tally.toml. The failed and stale ones head the pages that they bear on.
	Sources []Source
}

// Dashboard makes pages from one view of the database.
type Dashboard struct {
	reader  *store.Reader
	options Options
	logs    []log
}

// New finds the logs that have rows. If there is none, it warns of the tables
// that are empty, or fails with store.ErrNoData if there is nothing to show.
func New(r *store.Reader, o Options) (*Dashboard, []store.Problem, error) {
	logs, warnings, err := loadedLogs(r, o.Split)
	// The user's own reports may read tables of their own, and need no log.
	if err != nil && (o.Reports == nil || !errors.Is(err, store.ErrNoData)) {
		return nil, nil, err
	}
	return &Dashboard{r, o, logs}, warnings, nil
}

// Page returns the page for a selection, and the warnings of its reports.
// The selection's By is the step of the trends: one of Steps, or "" for one that fits.
func (d *Dashboard) Page(s store.Selection) (*render.Dashboard, []store.Problem, error) {
	alerts, err := d.alertsFor(s)
	if err != nil {
		return nil, nil, err
	}
	b := &pageBuilder{reader: d.reader, options: d.options, selection: s, step: s.By, comparisons: map[string]comparison{}}
	b.selection.By = ""
	if err := b.build(d.logs, alerts); err != nil {
		return nil, nil, err
	}
	return &b.page, b.warnings, nil
}

// NamesReport returns a report whose groups are the names that get a page each.
func (d *Dashboard) NamesReport() store.Definition {
	if d.options.Split == "type" {
		return builtIn("leaderboard")
	}
	return builtIn("kiosks")
}
