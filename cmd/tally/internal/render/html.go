package render

import (
	"bufio"
	"cmp"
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
func writeHTML(out *bufio.Writer, s *stream) error {
	if err := templates().ExecuteTemplate(out, "open", pageTop{Title: s.heading(), Notes: s.Notes}); err != nil {
		return err
	}
	untitled := *s.Table
	untitled.Title, untitled.Notes = "", nil
	s.Table = &untitled
	return cmp.Or(writeSection(out, s), templates().ExecuteTemplate(out, "close", nil))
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

func writeSection(out *bufio.Writer, rows *stream) error {
	s := &section{Table: rows.Table}
	s.layOut(rows.first)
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
			out.WriteString(s.cell(column, row))
			if column.HasBar {
				out.WriteString(s.Bars.cell(row))
			}
		}
		out.WriteString("</tr>\n")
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
