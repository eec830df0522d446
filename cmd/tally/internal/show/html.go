package show

import (
	"bufio"
	"embed"
	"html/template"
	"strings"
	"sync"
)

//go:embed frame.html frame.css pivot.css
var assets embed.FS

// NewTemplates returns the templates of a page. "open" takes its Title and Notes, and "close"
// ends it. A caller may define "more style". The function visible is Visible.
func NewTemplates() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"visible": Visible}).ParseFS(assets, "*"))
}

var templates = sync.OnceValue(NewTemplates)

var pivotTemplates = sync.OnceValue(func() *template.Template {
	return template.Must(NewTemplates().Parse(`{{define "more style"}}{{template "pivot.css"}}{{end}}`))
})

// writeHTML writes one self-contained page. The table's title and notes head the page, and not its one section.
func writeHTML(out *bufio.Writer, s *stream) error {
	page := templates
	if s.Pivot != nil {
		page = pivotTemplates
	}
	if err := page().ExecuteTemplate(out, "open", Table{Title: s.heading(), Notes: s.Notes}); err != nil {
		return err
	}
	if err := newSection(s).write(out, s.allRows); err != nil {
		return err
	}
	return templates().ExecuteTemplate(out, "close", nil)
}

// Section returns a table as a part of a page, under its own title and notes.
func Section(t *Table) (template.HTML, error) {
	var markup strings.Builder
	err := Format{write: writeTitledSection}.Write(&markup, t, Terminal{})
	return template.HTML(markup.String()), err
}

func writeTitledSection(out *bufio.Writer, s *stream) error {
	titled := newSection(s)
	titled.Title = s.Title
	titled.Notes = s.Notes
	return titled.write(out, s.allRows)
}
