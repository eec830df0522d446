package render

import (
	"bufio"
	"embed"
	"html/template"
	"slices"
	"sync"
)

//go:embed *.html *.css
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"visible": Visible}).ParseFS(assets, "*.html", "*.css"))
})

// pageTop is the top of a page.
type pageTop struct {
	Title       string
	Notes       []string
	IsDashboard bool
}

// writeHTML writes one self-contained page.
func writeHTML(out *bufio.Writer, t *Table, _ Terminal) error {
	if err := templates().ExecuteTemplate(out, "open", pageTop{Title: t.heading(), Notes: t.Notes}); err != nil {
		return err
	}
	untitled := *t
	untitled.Title, untitled.Notes = "", nil
	if err := writeSection(out, &untitled); err != nil {
		return err
	}
	return templates().ExecuteTemplate(out, "close", nil)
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
	// aside is the index of the column that Aside names.
	aside int
}

type shownColumn struct {
	Name string
	// HasBar is set for the column that the bars stand behind, and HasAside for the one above the aside.
	IsNumber, HasBar, HasAside bool
	index                      int
}

func writeSection(out *bufio.Writer, t *Table) error {
	s := section{Table: t}
	written := 0
	err := t.lookAhead(func(first [][]Cell) error {
		s.layOut(first)
		return templates().ExecuteTemplate(out, "section", s)
	}, func(row []Cell) error {
		// Rows bypass the template, which would take ten times as long over them.
		written++
		if t.Fold > 0 && written > t.Fold {
			s.Folded++
			out.WriteString(`<tr class="more">`)
		} else {
			out.WriteString("<tr>")
		}
		for _, column := range s.Shown {
			out.WriteString(s.cell(column, row))
			if column.HasBar {
				out.WriteString(s.Bars.cell(row))
			}
		}
		_, err := out.WriteString("</tr>\n")
		return err
	})
	if err != nil {
		return err
	}
	return templates().ExecuteTemplate(out, "end section", s)
}

func (s *section) layOut(first [][]Cell) {
	s.HasTable = len(first) > 0 || s.Empty == ""
	s.Bars = newBars(s.Chart, first)
	for i, isNumber := range numeric(first, len(s.Columns)) {
		host := slices.IndexFunc(s.Shown, func(c shownColumn) bool { return !c.IsNumber })
		switch {
		case s.Aside != "" && s.Columns[i] == s.Aside && host >= 0:
			s.Shown[host].HasAside = true
			s.aside = i
		case !s.Bars.inLegend(i):
			s.Shown = append(s.Shown, shownColumn{Name: s.Columns[i], IsNumber: isNumber, HasBar: s.Bars != nil && i == s.Chart.Bars, index: i})
		}
	}
}

func (s *section) cell(column shownColumn, row []Cell) string {
	c := row[column.index]
	text, class := c.Text, ""
	if s.Chart != nil {
		text = withCommas(c)
	}
	isChange := s.Chart != nil && s.Chart.HasChange && s.Chart.Change == column.index
	switch {
	case isChange && c.Float() > 0:
		text, class = "+"+text, ` class="n up"`
	case isChange && c.Float() < 0:
		class = ` class="n down"`
	case column.IsNumber:
		class = ` class="n"`
	}
	markup := escaped(text)
	if column.HasAside && row[s.aside].Text != "" {
		markup += " <small>" + escaped(row[s.aside].Text) + "</small>"
	}
	return "<td" + class + ">" + markup + "</td>"
}

func escaped(text string) string { return template.HTMLEscapeString(Visible(text)) }
