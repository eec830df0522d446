package dashboard

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/present"
	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// usualRows is how many rows of a ranking the page shows, unless --top is given.
const usualRows = 10

// pageBuilder puts one page together.
type pageBuilder struct {
	reader    *store.Reader
	options   Options
	selection store.Selection
	step      string

	page     render.Dashboard
	warnings []store.Problem
	// comparisons holds one for each log that has been added, by its table.
	comparisons map[string]comparison
}

func (b *pageBuilder) build(logs []log, alerts []string) (err error) {
	b.page = render.Dashboard{Title: b.title(), Alerts: alerts}
	var histories []*history
	for _, l := range logs {
		h, err := readHistory(b.reader, l, b.selection)
		if err != nil {
			return err
		}
		histories = append(histories, h)
		if err := b.addLog(h); err != nil {
			return err
		}
	}
	for _, d := range b.options.Reports {
		if err := b.addOwnReport(d); err != nil {
			return err
		}
	}
	b.page.Notes = append(b.page.Notes, "Made by tally on "+b.selection.Now.Format("Mon 2 Jan 2006, 15:04 MST"))
	b.page.Freshness = freshness(histories, len(alerts) > 0)
	for _, warning := range b.warnings {
		b.page.Freshness.Warnings = append(b.page.Freshness.Warnings, warning.Cause)
	}
	b.page.Freshness.Loaded, err = lastLoaded(b.reader, logs, b.selection.Now.Location())
	return err
}

func (b *pageBuilder) title() string {
	names := map[string][]string{"kiosk": b.selection.Kiosks, "type": b.selection.Types}[b.options.Split]
	if names != nil && b.options.Title != "" {
		return b.options.Title + ": " + strings.Join(names, ", ")
	}
	return cmp.Or(b.options.Title, strings.Join(names, ", "), "Dashboard")
}

// addLog adds a log's total, trend and rankings.
func (b *pageBuilder) addLog(h *history) error {
	c := comparisonOf(h, b.selection)
	b.comparisons[h.log.table] = c
	b.page.Totals = append(b.page.Totals, totalOf(h, c))
	if trend, ok := trendOf(h, b.step); ok {
		b.page.Trends = append(b.page.Trends, trend)
	}
	for _, r := range h.log.rankings {
		if err := b.addRanking(h, r, c); err != nil {
			return err
		}
	}
	return nil
}

// prepare prepares a report, and keeps the warnings that are new.
func (b *pageBuilder) prepare(d store.Definition, s store.Selection) (*store.Report, error) {
	report, err := b.reader.Prepare(d, s)
	if err != nil {
		return nil, err
	}
	for _, warning := range report.Warnings {
		if !slices.ContainsFunc(b.warnings, func(seen store.Problem) bool { return seen.String() == warning.String() }) {
			b.warnings = append(b.warnings, warning)
		}
	}
	return report, nil
}

// addRanking adds a built-in report. The names that were selected go in the page's heading.
func (b *pageBuilder) addRanking(h *history, r ranking, c comparison) error {
	d, s := builtIn(r.report), c.selection
	if d.Top > 0 {
		s.Top = cmp.Or(s.Top, usualRows)
	}
	report, err := b.prepare(d, s)
	if err != nil {
		return err
	}
	// A name's own page has it as its title, but only the note says that it has no rows.
	headsPage := report.Names != nil && (b.options.Split == "" || h.isEmpty())
	notes := []string{capital(h.scope().String())}
	for _, note := range present.Notes(report) {
		switch {
		case strings.HasPrefix(note, "Ignoring: "), listsNames(note) && report.Stored:
			notes = append(notes, note)
		case listsNames(note) && headsPage && !slices.Contains(b.page.Notes, note):
			b.page.Notes = append(b.page.Notes, note)
		}
	}
	// The total says that there is no data. A ranking of zeros would look plausible.
	if h.isEmpty() {
		return nil
	}
	card, err := readCard(b.reader, d, report, c.before)
	if err != nil {
		return err
	}
	cutToOne := s.Top == 1 && len(report.Names) != 1
	if r.splitsTotal && len(card.rows) == 1 && !cutToOne {
		return nil
	}
	card.tidy(r, h.measure)
	b.addCard(card, notes)
	return nil
}

// addOwnReport adds a user's report. It is compared as the log that it reads is.
func (b *pageBuilder) addOwnReport(d store.Definition) error {
	table, _ := d.Tables()
	c, found := b.comparisons[table]
	if !found {
		c = noComparison(b.selection, "")
	}
	report, err := b.prepare(d, c.selection)
	if errors.Is(err, store.ErrNoData) {
		empty := &render.Table{Title: d.Title, Empty: "Nothing is loaded for this report.", Rows: render.Rows(nil)}
		b.page.Rankings = append(b.page.Rankings, empty)
		return nil
	}
	if err != nil {
		return err
	}
	if d.Check(c.selection, "compare") != nil {
		c.before = dayRange{}
	}
	card, err := readCard(b.reader, d, report, c.before)
	if err != nil {
		return err
	}
	notes := slices.DeleteFunc(present.Notes(report), func(note string) bool {
		return strings.HasPrefix(note, "Before: ") || listsNames(note) && report.Names == nil
	})
	notes = append(notes, b.options.ParamNotes...)
	for _, flag := range narrowingFlags(b.selection) {
		if d.Check(c.selection, flag) != nil {
			notes = append(notes, "Not narrowed by --"+flag)
		}
	}
	b.addCard(card, notes)
	return nil
}

func (b *pageBuilder) addCard(c *card, notes []string) {
	t := c.table
	t.Rows = render.Rows(c.rows)
	// A negative Top asks for every row, and so does a Fold of 0.
	t.Fold = max(cmp.Or(b.selection.Top, usualRows), 0)
	if c.before.isSet() && len(c.rows) > 0 {
		notes = append(notes, "change against "+c.before.String())
	}
	if len(notes) > 0 {
		t.Notes = []string{strings.Join(notes, " · ")}
	}
	b.page.Rankings = append(b.page.Rankings, t)
}

// listsNames reports whether a report's note is the one that says which kiosks or types count.
func listsNames(note string) bool {
	return strings.HasPrefix(note, "Kiosks: ") || strings.HasPrefix(note, "Types: ")
}

// narrowingFlags returns, in order, the flags by which a selection leaves rows out.
func narrowingFlags(s store.Selection) []string {
	given := map[string]bool{
		"kiosk":  len(s.Kiosks) > 0,
		"type":   len(s.Types) > 0,
		"period": s.Period != "",
		"since":  s.Since != "",
		"until":  s.Until != "",
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(given)), func(flag string) bool { return !given[flag] })
}
