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
	// Title heads each page.
	Title string
	// Split is "kiosk" or "type" if each name of that kind has a page of its own.
	Split string
	// Reports are the user's own, and ParamNotes say what their parameters are.
	Reports    []store.Definition
	ParamNotes []string
	// Sources are those of tally.toml. The failed and stale ones head the pages that they bear on.
	Sources []Source
}

// Page returns the page for a selection, and the warnings of its reports.
// The selection's By is the step of the trends: one of Steps, or "" for one that fits.
func (o Options) Page(r *store.Reader, s store.Selection) (*render.Dashboard, []store.Problem, error) {
	logs, warnings, err := loadedLogs(r, o.Split)
	// The user's own reports may read tables of their own, and need no log.
	if err != nil && (o.Reports == nil || !errors.Is(err, store.ErrNoData)) {
		return nil, nil, err
	}
	b := &pageBuilder{reader: r, options: o, selection: s, step: s.By, comparisons: map[string]comparison{}}
	alerts, err := b.alertsFor(s)
	if err != nil {
		return nil, nil, err
	}
	b.selection.By = ""
	err = b.build(logs, alerts)
	return &b.page, append(warnings, b.warnings...), err
}

// NamesReport returns a report whose groups are the names that get a page each.
func (o Options) NamesReport() store.Definition {
	if o.Split == "type" {
		return builtIn("leaderboard")
	}
	return builtIn("kiosks")
}
