package dashboard

import (
	"bufio"
	"embed"
	"html/template"
	"io"
	"slices"
	"sync"

	"github.com/tally/tally/cmd/tally/internal/show"
)

//go:embed page.html page.css
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(show.NewTemplates().Funcs(template.FuncMap{"section": show.Section}).ParseFS(assets, "*"))
})

// Page is one self-contained page. It shows its fields in this order.
type Page struct {
	Title string
	Notes []string
	// Alerts are what one must know before trusting the rest.
	Alerts    []string
	Freshness freshness
	Parts     []*part
	// LastLoaded says when each log was last loaded.
	LastLoaded []string

	// hasMarkedKiosk is set if a kiosk lacks some of its usual days.
	hasMarkedKiosk bool
}

// part is all that the page shows of one log, or of the user's own reports.
type part struct {
	Title string
	// Scope says which days it counts.
	Scope    string
	Totals   []total
	Trend    *plot
	Rankings []*show.Table
	Hours    *hourGrid
}

// Write writes the page as HTML.
func (p *Page) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	if err := templates().ExecuteTemplate(out, "dashboard", p); err != nil {
		return err
	}
	return out.Flush()
}

func (p *Page) addNoteOnce(note string) {
	if !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}
