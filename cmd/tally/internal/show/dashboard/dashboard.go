// Package dashboard makes one page that says how fresh the data is and then, for each log, gives its totals, its
// trend and its rankings. It takes a view of the database and a selection, and gives a Page that writes itself
// as HTML.
//
// Start with Options.Page. A log's history decides which days are counted and compared, and its totals and trend
// are drawn from that. The rankings are built-in reports, which sales.go, diary.go and visits.go fit to the page.
package dashboard

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store"
)

// Options are what all the pages of a dashboard share.
type Options struct {
	Title string
	// Currency is the sign or code that money is shown with, if any.
	Currency string
	// SplitBy is "kiosk", "flavor", "runner" or "type" if each name of that kind has a page of its own.
	SplitBy string
	// Reports are the user's own, and ParamNotes say what their parameters are.
	Reports    []store.Definition
	ParamNotes []string
	// GivenFlags names the selecting flags that were given.
	GivenFlags []string
	// Sources are those of tally.toml. The failed and stale ones head the pages that they bear on.
	Sources []SourceStatus

	// knownDays is nil until the first page.
	knownDays knownDays
}

// NamesReport returns a report whose groups are the names and periods that get a page each.
func (o *Options) NamesReport() store.Definition {
	switch {
	case slices.Contains(salesKinds, o.SplitBy):
		return builtIn("kiosks")
	case slices.Contains(diaryKinds, o.SplitBy):
		return builtIn("leaderboard")
	}
	return store.ParseReport("", "SELECT 1 FROM selected_sales, selected_diary, selected_visits")
}

// Page returns the page for a selection, and the warnings of its reports. It fails with store.ErrNoData if there
// is nothing to show. The selection's By is the step of the trends: one of Steps, or "" for one that fits.
// name is the name or category whose own page this is, or "".
func (o *Options) Page(r *store.Reader, selection store.Selection, name string) (*Page, []store.Problem, error) {
	now, err := r.Local(selection.Now)
	if err != nil {
		return nil, nil, err
	}
	selection.Now = now
	if o.knownDays == nil {
		o.knownDays = knownDays{}
	}
	b := &builder{
		options:   *o,
		database:  r,
		cards:     &cardReader{database: r},
		selection: selection,
		step:      selection.By,
		page:      &Page{Title: o.titleOf(name)},
	}
	b.selection.By = ""
	if err := b.build(); err != nil {
		return nil, nil, err
	}
	return b.page, b.cards.warnings, nil
}

// titleOf returns the dashboard's title, the name whose page this is, or both.
func (o *Options) titleOf(name string) string {
	if o.Title != "" && name != "" {
		return o.Title + ": " + name
	}
	return cmp.Or(o.Title, name, "Dashboard")
}
