package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// dashboardRows is how many rows of a ranking the page shows, unless --top is given.
const dashboardRows = 10

// pageBuilder puts one dashboard together.
type pageBuilder struct {
	reader    *store.Reader
	options   *dashboardOptions
	selection store.Selection

	page     render.Dashboard
	warnings []store.Problem
}

func (b *pageBuilder) build(logs []dashboardLog) (err error) {
	step := b.selection.By
	b.selection.By = ""
	b.page = render.Dashboard{Title: b.title(), Alerts: b.options.alerts}
	var histories []*history
	comparisons := map[string]comparison{}
	for _, log := range logs {
		h, err := readHistory(b.reader, log, b.selection)
		if err != nil {
			return err
		}
		c := h.compare(b.selection)
		histories, comparisons[log.table] = append(histories, h), c
		b.page.Totals = append(b.page.Totals, h.total(c))
		if trend, ok := h.trend(step); ok {
			b.page.Trends = append(b.page.Trends, trend)
		}
		for _, ranking := range log.rankings {
			if err := b.addRanking(h, ranking, c); err != nil {
				return err
			}
		}
	}
	for _, d := range b.options.reports {
		if err := b.addOwn(d, comparisons); err != nil {
			return err
		}
	}
	b.page.Notes = append(b.page.Notes, "Made by tally on "+b.selection.Now.Format("Mon 2 Jan 2006, 15:04 MST"))
	b.page.Freshness = freshness(histories, len(b.options.alerts) > 0)
	for _, warning := range b.warnings {
		b.page.Freshness.Warnings = append(b.page.Freshness.Warnings, warning.Cause)
	}
	b.page.Freshness.Loaded, err = lastLoaded(b.reader, logs, b.selection.Now.Location())
	return err
}

func (b *pageBuilder) title() string {
	names := map[string][]string{"kiosk": b.selection.Kiosks, "type": b.selection.Types}[b.options.split]
	return cmp.Or(strings.Join(names, ", "), "Dashboard")
}

// prepare prepares a report, and keeps the warnings that are new.
func (b *pageBuilder) prepare(d store.Definition, s store.Selection) (*store.Report, error) {
	report, err := b.reader.Prepare(d, s)
	if err != nil {
		return nil, err
	}
	for _, warning := range report.Warnings {
		if !slices.Contains(b.warnings, warning) {
			b.warnings = append(b.warnings, warning)
		}
	}
	return report, nil
}

// addRanking adds a built-in report. The names that were selected go in the page's heading.
func (b *pageBuilder) addRanking(h *history, ranking dashboardRanking, c comparison) error {
	d, s := builtIn(ranking.report), c.selection
	if d.Top > 0 {
		s.Top = cmp.Or(s.Top, dashboardRows)
	}
	report, err := b.prepare(d, s)
	if err != nil {
		return err
	}
	notes := []string{capital(h.scope().String())}
	for _, note := range report.Notes {
		label, _, _ := strings.Cut(note, ": ")
		isNames := label == "Kiosks" || label == "Types"
		switch {
		case label == "Ignoring" || isNames && report.Stored:
			notes = append(notes, note)
		case isNames && report.Names != nil && (b.options.split == "" || h.isEmpty()) && !slices.Contains(b.page.Notes, note):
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
	if ranking.splitsTotal && len(card.rows) == 1 && (s.Top != 1 || len(report.Names) == 1) {
		return nil
	}
	card.tidy(ranking, h.measure)
	b.add(card, notes)
	return nil
}

// addOwn adds a user's report. It is compared as the log that it reads is.
func (b *pageBuilder) addOwn(d store.Definition, comparisons map[string]comparison) error {
	log, _ := d.Tables()
	c, found := comparisons[log]
	if !found {
		c.selection = b.selection
		c.selection.Compare = ""
	}
	report, err := b.prepare(d, c.selection)
	if errors.Is(err, store.ErrNoData) {
		b.page.Rankings = append(b.page.Rankings, &render.Table{Title: d.Title, Empty: "Nothing is loaded for this report.", Rows: listRows(nil)})
		return nil
	} else if err != nil {
		return err
	}
	if d.Check(c.selection, "compare") != nil {
		c.before = dayRange{}
	}
	card, err := readCard(b.reader, d, report, c.before)
	if err != nil {
		return err
	}
	notes := slices.DeleteFunc(b.options.selection.notes(report), func(note string) bool {
		return strings.HasPrefix(note, "Before: ") || strings.HasSuffix(note, "s: all")
	})
	for _, flag := range b.options.selection.given() {
		if slices.Contains([]string{"since", "until", "period", "kiosk", "type"}, flag) && d.Check(c.selection, flag) != nil {
			notes = append(notes, "Not narrowed by --"+flag)
		}
	}
	b.add(card, notes)
	return nil
}

func (b *pageBuilder) add(card *rankingCard, notes []string) {
	t := card.table
	t.Rows, t.Fold = listRows(card.rows), max(cmp.Or(b.selection.Top, dashboardRows), 0)
	if card.before.isSet() && len(card.rows) > 0 {
		notes = append(notes, "change against "+card.before.String())
	}
	if len(notes) > 0 {
		t.Notes = []string{strings.Join(notes, " · ")}
	}
	b.page.Rankings = append(b.page.Rankings, t)
}
