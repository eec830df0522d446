package dashboard

import (
	"cmp"
	"strings"

	"github.com/tally/tally/store"
)

// headings are what the page calls those columns of the built-in reports whose names will not do.
var headings = map[string]string{"rank": "#", "page_code": "Page", "first": "Pair"}

// rankings runs built-in reports on one log, and adds them to that log's part of a page.
type rankings struct {
	database  *store.Reader
	cards     *cardReader
	history   *history
	selection store.Selection
	// isOwnPage is set on the page of one name.
	isOwnPage bool
	// isOneSport is set if the page, and not the user, has selected the sport. The part's title then names it.
	isOneSport bool

	page *Page
	part *part
}

// read runs a ranking whose figure is a measure. It is compared with the days before if that is fair.
func (r *rankings) read(name string, m measure) (*card, error) {
	report := builtIn(name)
	selection := r.history.comparedIfFair(r.selection, m)
	if report.Top > 0 {
		selection.Top = cmp.Or(selection.Top, usualRows)
	}
	c, err := r.readSelected(report, selection)
	if err != nil {
		return nil, err
	}
	c.report.Title = m.withUnit(c.report.Title)
	c.report.Caption = ""
	return c, nil
}

// readSelected runs a report, and shares its notes between its card and the page. The card has no rows if the
// period has none, since a ranking of zeros would look plausible.
func (r *rankings) readSelected(definition store.Definition, selection store.Selection) (*card, error) {
	c, report, err := r.cards.read(definition, selection)
	if err != nil {
		return nil, err
	}
	if r.history.sumOfPeriod().Rows == 0 {
		c.rows = nil
	}
	for _, note := range report.Notes {
		if note.Kind == store.NoteIgnoring || note.Kind == store.NoteMissing {
			c.notes = append(c.notes, note.Text)
		}
		if note.Kind == store.NoteRollup {
			r.page.addNoteOnce(note.Text)
		}
		repeatsTitle := r.isOneSport && note.Subject == "type"
		if note.Kind == store.NoteNames && report.Names != nil && !repeatsTitle {
			r.placeNamesNote(note.Text, c, report)
		}
	}
	return c, nil
}

// placeNamesNote puts the note that lists the selected names where it belongs.
func (r *rankings) placeNamesNote(note string, c *card, report *store.Report) {
	// The names that a counted file asked for narrow this report alone.
	if report.Stored {
		c.notes = append(c.notes, note)
		return
	}
	// A name's own page has it as its title, but only the note says that it has no rows.
	if !r.isOwnPage || c.rows == nil {
		r.page.addNoteOnce(note)
	}
}

// add puts a card on the page under plain headings, unless it has no rows.
func (r *rankings) add(c *card) {
	if c.rows == nil {
		return
	}
	t := c.table(r.selection.Top)
	for i, name := range t.Columns {
		t.Columns[i] = cmp.Or(headings[name], strings.ToUpper(name[:1])+name[1:])
	}
	r.part.Rankings = append(r.part.Rankings, t)
}

// readAndAdd adds a ranking that needs no fitting.
func (r *rankings) readAndAdd(name string, m measure) error {
	c, err := r.read(name, m)
	if err != nil {
		return err
	}
	r.add(c)
	return nil
}
