// Package dashboard makes one page that says how fresh the data is and then,
// for each log, gives its totals, its trend and its rankings.
package dashboard

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// Options are what all the pages of a dashboard share.
type Options struct {
	Title string
	// Split is "kiosk" or "type" if each name of that kind has a page of its own.
	Split string
	// Reports are the user's own, and ParamNotes say what their parameters are.
	Reports    []store.Definition
	ParamNotes []string
	// Flags are the selecting flags that were given.
	Flags []string
	// Sources are those of tally.toml. The failed and stale ones head the pages that they bear on.
	Sources []Source
}

// NamesReport returns a report whose groups are the names that get a page each.
func (o Options) NamesReport() store.Definition {
	if o.Split == "type" {
		return builtIn("leaderboard")
	}
	return builtIn("kiosks")
}

func builtIn(name string) store.Definition {
	d, _ := store.FindReport(name)
	return d
}

// log is how the page shows sales, diary or visits.
type log struct {
	table, title string
	// kind is the kind of name that may have a page of its own, if any.
	kind        string
	measure     measure
	addRankings func(*builder, *part, *history)
}

var logs = []log{
	{"sales", "Sales", "kiosk", scoops, addSales},
	{"diary", "Workouts", "type", distance, addDiary},
	{"visits", "Visits", "", views, addVisits},
}

// builder puts one page together.
type builder struct {
	Options
	reader    *store.Reader
	selection store.Selection

	page      Page
	warnings  []store.Problem
	histories []*history
	// err is the first failure to read. After it, every query has no rows.
	err error
}

// Page returns the page for a selection, and the warnings of its reports. It fails with store.ErrNoData
// if there is nothing to show. The selection's By is the step of the trends: one of Steps, or "" for one that fits.
func (o Options) Page(r *store.Reader, s store.Selection) (*Page, []store.Problem, error) {
	b := &builder{Options: o, reader: r, selection: s}
	b.selection.By = ""
	for _, l := range logs {
		if (o.Split == "" || o.Split == l.kind) && b.isFilled(l.table) {
			b.addLog(l, s.By)
		}
	}
	// The user's own reports may read tables of their own, and need no log.
	if o.Reports != nil {
		b.addOwnReports()
	}
	if b.page.Parts == nil {
		nothing := store.Problem{Cause: "nothing is loaded in sales, diary or visits", Hint: "load a file with `tally load TABLE FILE`"}
		b.warnings = append(b.warnings, nothing)
		if !slices.ContainsFunc(store.Tables(), b.isFilled) {
			b.check(&store.Error{Err: store.ErrNoData, Problems: b.warnings})
		}
	}
	name := strings.Join(map[string][]string{"kiosk": s.Kiosks, "type": s.Types}[o.Split], ", ")
	b.page.Title = cmp.Or(o.Title, name, "Dashboard")
	if o.Title != "" && name != "" {
		b.page.Title += ": " + name
	}
	b.page.Notes = append(b.page.Notes, "Made by tally on "+s.Now.Format("Mon 2 Jan 2006, 15:04 MST"))
	b.addAlerts()
	b.addFreshness()
	if b.err != nil {
		return nil, nil, b.err
	}
	return &b.page, b.warnings, nil
}

// check keeps the first error, and reports whether there is none so far.
func (b *builder) check(err error) bool {
	b.err = cmp.Or(b.err, err)
	return b.err == nil
}

func (b *builder) addLog(l log, step string) {
	h, err := readHistory(b.reader, l, b.selection)
	if !b.check(err) {
		return
	}
	b.histories = append(b.histories, h)
	p := &part{Title: l.title, Scope: h.heading(), Totals: totalsOf(h), Trend: trendOf(h, step)}
	l.addRankings(b, p, h)
	b.page.Parts = append(b.page.Parts, p)
}

func (b *builder) isFilled(table string) bool {
	_, rows := b.query(store.Statement{SQL: "SELECT 1 FROM " + table + " LIMIT 1"})
	return rows != nil
}

// query returns a statement's result, up to a limit: the page holds it all, and a query may have no end.
func (b *builder) query(s store.Statement) (columns []string, rows [][]store.Value) {
	result, err := b.reader.Query(s)
	if !b.check(err) {
		return nil, nil
	}
	for row, err := range result.Rows {
		if len(rows) == 100_000 {
			err = errors.New("a report on the dashboard has over 100,000 rows")
		}
		if !b.check(err) {
			return nil, nil
		}
		rows = append(rows, row)
	}
	return slices.Clone(result.Columns), rows
}
