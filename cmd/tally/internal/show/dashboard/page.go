package dashboard

import (
	"bufio"
	"cmp"
	"embed"
	"html/template"
	"io"
	"sync"

	"github.com/tally/tally/cmd/tally/internal/show/render"
)

//go:embed page.html page.css
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(render.NewTemplates().Funcs(template.FuncMap{"section": render.Section}).ParseFS(assets, "*"))
})

// Page is one self-contained page. It shows its fields in this order.
type Page struct {
	Title string
	Notes []string
	// Alerts are what the reader must know before trusting the rest.
	Alerts    []string
	Freshness freshness
	Parts     []*part
	// Loaded says when each log was last loaded.
	Loaded []string
}

// part is all that the page shows of one log, or of the user's own reports.
type part struct {
	// Scope says which days it counts.
	Title, Scope string
	Totals       []total
	Trend        *plot
	Rankings     []*render.Table
	Hours        *hours
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	return cmp.Or(templates().ExecuteTemplate(out, "dashboard", p), out.Flush())
}
