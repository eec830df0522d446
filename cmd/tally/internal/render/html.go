package render

import (
	"bufio"
	"cmp"
	"embed"
	"html/template"
	"io"
	"strings"
	"sync"
)

//go:embed page.html page.css
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"visible": Visible}).ParseFS(assets, "page.html", "page.css"))
})

// Page is one self-contained HTML file that holds several tables.
type Page struct {
	Title    string
	Notes    []string
	Sections []*Table
}

func (t *Table) heading() string { return cmp.Or(t.Title, "Query result") }

func writeHTML(out *bufio.Writer, t *Table, _ Terminal) error {
	section := *t
	section.Title, section.Notes = "", nil
	return Page{t.heading(), t.Notes, []*Table{&section}}.Write(out)
}

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	if err := templates().ExecuteTemplate(out, "open", p); err != nil {
		return err
	}
	for _, t := range p.Sections {
		if err := writeSection(out, t); err != nil {
			return err
		}
	}
	if err := templates().ExecuteTemplate(out, "close", p); err != nil {
		return err
	}
	return out.Flush()
}

// section is what the template needs of a table before its rows.
type section struct {
	*Table
	Figure *figure
	// Classes holds each column's class attribute.
	Classes []template.HTMLAttr
	HasRows bool
}

func writeSection(out *bufio.Writer, t *Table) error {
	s := section{Table: t}
	var opening error
	err := t.lookAhead(layoutRows, func(first [][]Cell) {
		s.Classes, s.HasRows, s.Figure = classes(t, first), len(first) > 0 || t.Empty == "", newFigure(t, first)
		opening = templates().ExecuteTemplate(out, "section", s)
	}, func(row []Cell) error {
		// Rows bypass the template, which would take ten times as long over them.
		out.WriteString("<tr>")
		for i, c := range row {
			out.WriteString("<td" + string(s.Classes[i]) + ">")
			if t.Chart != nil {
				c.Text = grouped(c)
			}
			out.WriteString(template.HTMLEscapeString(Visible(c.Text)) + "</td>")
		}
		_, err := out.WriteString("</tr>\n")
		return err
	})
	return cmp.Or(opening, err, templates().ExecuteTemplate(out, "end section", s))
}

func classes(t *Table, rows [][]Cell) []template.HTMLAttr {
	list := make([]template.HTMLAttr, len(t.Columns))
	for column, isNumber := range numeric(rows, len(t.Columns)) {
		if t.Chart != nil && t.Chart.HasLine && t.Chart.Line == column {
			list[column] = ` class="n in-legend"`
		} else if isNumber {
			list[column] = ` class="n"`
		}
	}
	return list
}

// grouped puts commas between the thousands of a number.
func grouped(c Cell) string {
	digits := strings.TrimPrefix(c.Text, "-")
	whole, _, _ := strings.Cut(digits, ".")
	if c.Kind != Number {
		return c.Text
	}
	text, sign := c.Text, len(c.Text)-len(digits)
	for at := len(whole) - 3; at > 0; at -= 3 {
		text = text[:sign+at] + "," + text[sign+at:]
	}
	return text
}
