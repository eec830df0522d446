package dashboard

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show/present"
	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

// usualRows is how many rows of a ranking the page shows, unless --top is given.
const usualRows = 10

// card is a report's result, held in memory to be fitted to the page.
type card struct {
	store.Definition
	notes   []string
	columns []string
	rows    [][]render.Cell
}

// readCard runs a report. If the selection compares it, its last column is the change in per cent.
func (b *builder) readCard(d store.Definition, s store.Selection) (*card, *store.Report) {
	c := &card{Definition: d}
	report, err := b.reader.Prepare(d, s)
	if errors.Is(err, store.ErrNoData) {
		c.Empty, err = "Nothing is loaded for this report.", nil
	}
	if !b.check(err) || report == nil {
		return c, &store.Report{}
	}
	b.warnings = append(b.warnings, report.Warnings...)
	columns, rows := b.query(report.Statement)
	c.columns = columns
	twoPlaces := d.HasFractions()
	for _, row := range rows {
		c.rows = append(c.rows, present.Row(row, twoPlaces))
	}
	if last := len(columns) - 1; c.rows != nil && s.Compare != "" && d.Check(s, "compare") == nil {
		for _, row := range c.rows {
			row[last] = changeCell(row[last], row[last-1])
		}
		// The earlier figure follows from the other two, and a phone has no room for it.
		c.drop(last - 1)
	}
	return c, report
}

// changeCell returns a change in per cent or, where that has no meaning, as an amount.
func changeCell(change, before render.Cell) render.Cell {
	size := cmp.Or(percent(change.Float(), before.Float()), strings.TrimPrefix(change.WithCommas(), "-"))
	switch {
	case change.Float() > 0:
		return render.Cell{Kind: render.Number, Text: "+" + size, Mark: &render.Mark{Class: "up"}}
	case change.Float() < 0:
		return render.Cell{Kind: render.Number, Text: "−" + size, Mark: &render.Mark{Class: "down"}}
	}
	return render.Cell{Kind: render.Number, Text: "0%"}
}

// column returns the index of a column, or -1.
func (c *card) column(name string) int { return slices.Index(c.columns, name) }

// drop removes a column, if its index is not -1.
func (c *card) drop(column int) {
	if column < 0 {
		return
	}
	c.columns = slices.Delete(c.columns, column, column+1)
	for i, row := range c.rows {
		c.rows[i] = slices.Delete(row, column, column+1)
	}
}

// table lays a card out. The rows beyond top are folded away.
func (c *card) table(top int) *render.Table {
	t := present.Report(c.Definition, &store.Result{Columns: c.columns}, false)
	t.Rows, t.Notes = render.Rows(c.rows), c.notes
	// A negative top asks for every row, and so does a Fold of 0.
	t.Fold = max(cmp.Or(top, usualRows), 0)
	return t
}

// ranking runs a built-in report, whose figure is a measure.
func (b *builder) ranking(h *history, name string, m measure) *card {
	d, s := builtIn(name), h.comparing(m, b.selection)
	if d.Top > 0 {
		s.Top = cmp.Or(s.Top, usualRows)
	}
	c := b.selected(h, d, s)
	c.Title, c.Caption = m.titled(c.Title), ""
	return c
}

// selected runs a report on a log, and shares its notes between its card and the page.
// It has no rows if the period has none, since a ranking of zeros would look plausible.
func (b *builder) selected(h *history, d store.Definition, s store.Selection) *card {
	c, report := b.readCard(d, s)
	if h.selected().Rows == 0 {
		c.rows = nil
	}
	for _, note := range report.Notes {
		isNames := note.Kind == store.NoteNames && report.Names != nil
		switch {
		case note.Kind == store.NoteIgnoring, note.Kind == store.NoteMissing, isNames && report.Stored:
			c.notes = append(c.notes, note.Text)
		// A name's own page has it as its title, but only the note says that it has no rows.
		case isNames && (b.Split == "" || c.rows == nil) && !slices.Contains(b.page.Notes, note.Text):
			b.page.Notes = append(b.page.Notes, note.Text)
		}
	}
	return c
}

// addRanking puts a built-in report on the page under plain headings, unless it has no rows.
func (b *builder) addRanking(p *part, c *card) {
	if c.rows == nil {
		return
	}
	t := c.table(b.selection.Top)
	for i, name := range t.Columns {
		heading := map[string]string{"rank": "#", "page_code": "Page", "first": "Pair"}[name]
		t.Columns[i] = cmp.Or(heading, strings.ToUpper(name[:1])+name[1:])
	}
	p.Rankings = append(p.Rankings, t)
}

// addOwnReports adds the user's reports. Each is compared as the log that it reads is.
func (b *builder) addOwnReports() {
	p := &part{Title: "Other reports"}
	for _, d := range b.Reports {
		s := b.selection
		s.Compare = ""
		table, _ := d.Tables()
		for _, h := range b.histories {
			if h.table == table {
				s = h.comparing(h.measure, b.selection)
			}
		}
		c, report := b.readCard(d, s)
		for _, note := range report.Notes {
			if note.Kind != store.NoteNames || report.Names != nil {
				c.notes = append(c.notes, note.Text)
			}
		}
		c.notes = append(c.notes, b.ParamNotes...)
		for _, flag := range []string{"kiosk", "flavor", "type", "runner", "page", "period", "since", "until"} {
			if slices.Contains(b.Flags, flag) && d.Check(s, flag) != nil {
				c.notes = append(c.notes, "Not narrowed by "+flag)
			}
		}
		c.notes = []string{strings.Join(c.notes, " · ")}
		p.Rankings = append(p.Rankings, c.table(s.Top))
	}
	b.page.Parts = append(b.page.Parts, p)
}
