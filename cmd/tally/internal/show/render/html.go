package render

import (
	"bufio"
	"cmp"
	"embed"
	"html/template"
	"strings"
	"sync"
)

//go:embed frame.html frame.css
var assets embed.FS

// NewTemplates returns the templates of a page. "open" takes its Title and Notes, and "close"
// ends it. A caller may define "more style". The function visible is Visible.
func NewTemplates() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"visible": Visible}).ParseFS(assets, "*"))
}

var templates = sync.OnceValue(NewTemplates)

// writeHTML writes one self-contained page.
func writeHTML(out *bufio.Writer, s *stream) error {
	if err := templates().ExecuteTemplate(out, "open", Table{Title: s.heading(), Notes: s.Notes}); err != nil {
		return err
	}
	untitled := *s.Table
	untitled.Title, untitled.Notes = "", nil
	s.Table = &untitled
	return cmp.Or(writeSection(out, s), templates().ExecuteTemplate(out, "close", nil))
}

// Section returns a table as a part of a page.
func Section(t *Table) (template.HTML, error) {
	var markup strings.Builder
	err := Format{write: writeSection}.Write(&markup, t, Terminal{})
	return template.HTML(markup.String()), err
}

// section is a table as a page lays it out.
type section struct {
	*Table
	Bars  *bars
	Shown []shownColumn
	// HasTable is false if the text of Empty stands in its place.
	HasTable bool
	// Folded counts the rows that are hidden until they are asked for.
	Folded int
}

type shownColumn struct {
	Name string
	// HasBar is set for the column that the bars stand behind.
	IsNumber, HasBar bool
	index            int
}

func writeSection(out *bufio.Writer, rows *stream) error {
	s := &section{Table: rows.Table, Bars: newBars(rows.Chart, rows.first), HasTable: rows.first != nil || rows.Empty == ""}
	for i, isNumber := range numeric(rows.first, len(s.Columns)) {
		if !s.Bars.inLegend(i) {
			s.Shown = append(s.Shown, shownColumn{s.Columns[i], isNumber, s.Bars != nil && i == s.Chart.Bars, i})
		}
	}
	if err := templates().ExecuteTemplate(out, "section", s); err != nil {
		return err
	}
	written := 0
	// Rows bypass the template, which would take ten times as long over them.
	for row := range rows.all {
		written++
		if s.Fold > 0 && written > s.Fold {
			s.Folded++
			out.WriteString(`<tr class="more">`)
		} else {
			out.WriteString("<tr>")
		}
		for _, column := range s.Shown {
			out.WriteString(s.cell(row[column.index], column.IsNumber))
			if column.HasBar {
				out.WriteString(s.Bars.cell(row))
			}
		}
		out.WriteString("</tr>\n")
	}
	return templates().ExecuteTemplate(out, "end section", s)
}

func (s *section) cell(c Cell, inNumbers bool) string {
	markup := escaped(c.Text)
	if s.Chart != nil {
		markup = escaped(c.WithCommas())
	}
	mark := cmp.Or(c.Mark, &Mark{})
	if mark.Warning != "" {
		markup += ` <small class="warning">` + escaped(mark.Warning) + "</small>"
	}
	if mark.Aside != "" {
		markup += " <small>" + escaped(mark.Aside) + "</small>"
	}
	if !inNumbers {
		return "<td>" + markup + "</td>"
	}
	return `<td class="` + strings.TrimSpace("n "+mark.Class) + `">` + markup + "</td>"
}

func escaped(text string) string { return template.HTMLEscapeString(Visible(text)) }
