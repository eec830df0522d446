package dashboard

import (
	"slices"
	"strings"

	"github.com/tally/tally/store"
)

// log is how the page shows sales, diary or visits.
type log struct {
	table, title string
	// nameKinds are the kinds of name that may have a page of their own.
	nameKinds   []string
	measure     measure
	addRankings func(*rankings) error
}

var (
	salesKinds = []string{"kiosk", "flavor"}
	diaryKinds = []string{"runner", "type"}
)

var logs = []log{
	{table: "sales", title: "Sales", nameKinds: salesKinds, measure: scoops, addRankings: addSalesRankings},
	{table: "diary", title: "Workouts", nameKinds: diaryKinds, measure: distance, addRankings: addDiaryRankings},
	{table: "visits", title: "Visits", measure: views, addRankings: addVisitsRankings},
}

// builder puts one page together.
type builder struct {
	options   Options
	database  *store.Reader
	cards     *cardReader
	selection store.Selection
	step      string

	page *Page
	// histories are those of the logs that the page shows.
	histories []*history
}

func (b *builder) build() error {
	for _, l := range logs {
		if err := b.addLog(l); err != nil {
			return err
		}
	}
	if err := b.addOwnReports(); err != nil {
		return err
	}
	if b.page.Parts == nil {
		if err := b.explainEmptyPage(); err != nil {
			return err
		}
	}
	b.page.Notes = append(b.page.Notes, "Made by tally on "+b.selection.Now.Format("Mon 2 Jan 2006, 15:04 MST"))
	if err := b.addAlerts(); err != nil {
		return err
	}
	b.page.Freshness.describe(b.histories, b.page.Alerts != nil || b.page.hasMarkedKiosk)
	b.page.Freshness.addWarnings(b.cards.warnings)
	return b.addLoadTimes()
}

// addLog adds a log's part, unless the log is empty, or this is the page of a name that the log does not have.
func (b *builder) addLog(l log) error {
	isOwnPage := b.options.SplitBy != ""
	if isOwnPage && !slices.Contains(l.nameKinds, b.options.SplitBy) {
		return nil
	}
	isLoaded, err := hasRows(b.database, l.table)
	if err != nil || !isLoaded {
		return err
	}
	h, err := readHistory(b.database, l, b.selection, b.options.Currency)
	if err != nil {
		return err
	}
	h.knownDays = b.options.knownDays
	b.histories = append(b.histories, h)
	if l.table == "sales" && b.selection.Kiosks != nil {
		if err := h.readClosedDays(b.database, b.selection.Now); err != nil {
			return err
		}
	}
	if l.table == "diary" {
		return b.addSports(l, h)
	}
	return b.addPart(l, h, b.selection)
}

// addPart adds the totals, the trend and the rankings of a selection from a log.
func (b *builder) addPart(l log, h *history, selection store.Selection) error {
	p := &part{Title: l.title, Scope: h.heading(), Totals: totalsOf(h), Trend: trendOf(h, b.step)}
	b.page.Parts = append(b.page.Parts, p)
	return l.addRankings(&rankings{
		database:   b.database,
		cards:      b.cards,
		history:    h,
		selection:  selection,
		isOwnPage:  b.options.SplitBy != "",
		isOneSport: !slices.Equal(selection.Types, b.selection.Types),
		page:       b.page,
		part:       p,
	})
}

// addOwnReports adds the user's reports. They may read tables of their own, and need no log.
func (b *builder) addOwnReports() error {
	if b.options.Reports == nil {
		return nil
	}
	p := &part{Title: "Other reports"}
	for _, definition := range b.options.Reports {
		selection := b.selectionFor(definition)
		c, report, err := b.cards.read(definition, selection)
		if err != nil {
			return err
		}
		notes := slices.Concat(
			ownReportNotes(report),
			b.options.ParamNotes,
			ignoredFlagNotes(definition, selection, b.options.GivenFlags),
		)
		c.notes = []string{strings.Join(notes, " · ")}
		p.Rankings = append(p.Rankings, c.table(selection.Top))
	}
	b.page.Parts = append(b.page.Parts, p)
	return nil
}

// selectionFor returns the selection for a user's report, which is compared only if the log that it reads is.
func (b *builder) selectionFor(report store.Definition) store.Selection {
	table, _ := report.Tables()
	for _, h := range b.histories {
		if h.table == table {
			return h.comparedIfFair(b.selection, h.measure)
		}
	}
	uncompared := b.selection
	uncompared.Compare = ""
	return uncompared
}

// explainEmptyPage warns that no log is loaded, and fails if no catalogue is either.
func (b *builder) explainEmptyPage() error {
	b.cards.warnings = append(b.cards.warnings, store.Problem{
		Cause: "nothing is loaded in sales, diary or visits",
		Hint:  "load a file with `tally load TABLE FILE`",
	})
	for _, table := range store.Tables() {
		isLoaded, err := hasRows(b.database, table)
		if err != nil || isLoaded {
			return err
		}
	}
	return &store.Error{Err: store.ErrNoData, Problems: b.cards.warnings}
}

func (b *builder) addAlerts() error {
	sources := b.options.Sources
	if b.options.SplitBy != "" {
		sources = sourcesOfReport(sources, b.options.NamesReport())
	}
	if b.selection.Kiosks != nil && b.options.Sources != nil {
		// A standing has the name that a selected kiosk counts as, which a report can tell.
		_, report, err := b.cards.read(builtIn("kiosks"), store.Selection{Kiosks: b.selection.Kiosks})
		if err != nil {
			return err
		}
		if report.Names != nil {
			sources = sourcesOfNames(sources, "sales", report.Names)
		}
	}
	if b.options.SplitBy == "runner" {
		sources = sourcesOfNames(sources, "diary", b.selection.Runners)
	}
	b.page.Alerts = alertsOf(sources)
	return nil
}

func (b *builder) addLoadTimes() error {
	for _, h := range b.histories {
		loadedAt, err := b.database.LastLoaded(h.table)
		if err != nil {
			return err
		}
		if !loadedAt.IsZero() {
			localTime := loadedAt.In(b.selection.Now.Location())
			b.page.LastLoaded = append(b.page.LastLoaded, h.table+" "+localTime.Format("2006-01-02 15:04"))
		}
	}
	return nil
}
