package show

import (
	"bufio"
	"html/template"
	"iter"
	"strings"
)

// section is a table as a page lays it out. Its exported fields are for frame.html.
type section struct {
	Title string
	Notes []string
	// Empty, if it is set, stands in the table's place.
	Empty   string
	Columns []sectionColumn
	// Caption and Legend explain the bars.
	HasBars         bool
	Caption, Legend string
	// Folded counts the rows that are hidden until they are asked for.
	Folded int
	Pivot  *Pivot

	bars      *bars
	foldAfter int
	// groupsThousands is set for a chart or a grid, whose numbers are figures. Others may be years or ids.
	groupsThousands bool
}

type sectionColumn struct {
	Name     string
	IsNumber bool
	// HasBar is set for the column that the bars follow.
	HasBar bool
	// index is the column's place in a row of the table.
	index int
}

// newSection lays out a table, without its title and notes.
func newSection(s *stream) *section {
	layout := &section{
		bars:            newBars(s.Chart, s.firstRows),
		foldAfter:       s.FoldAfter,
		groupsThousands: s.Chart != nil || s.Pivot != nil,
		Pivot:           s.Pivot,
	}
	if s.showsEmptyText() {
		layout.Empty = s.Empty
	}
	if layout.bars != nil {
		layout.HasBars = true
		layout.Caption = s.Chart.Caption
		layout.Legend = layout.bars.legend
	}
	for i, name := range s.Columns {
		if layout.HasBars && layout.bars.repeatsLegend(i) {
			continue
		}
		layout.Columns = append(layout.Columns, sectionColumn{
			Name:     name,
			IsNumber: isNumberColumn(s.firstRows, i),
			HasBar:   layout.HasBars && i == s.Chart.BarColumn,
			index:    i,
		})
	}
	return layout
}

func (s *section) write(out *bufio.Writer, rows iter.Seq[[]Cell]) error {
	if err := templates().ExecuteTemplate(out, "section", s); err != nil {
		return err
	}
	// Rows bypass the template, which would take ten times as long over them.
	count := 0
	for row := range rows {
		count++
		switch {
		case s.Pivot.isTotalRow(count - 1):
			out.WriteString(`<tr class="total">`)
		case s.foldAfter > 0 && count > s.foldAfter:
			s.Folded++
			out.WriteString(`<tr class="more">`)
		default:
			out.WriteString("<tr>")
		}
		for _, column := range s.Columns {
			out.WriteString(s.cellMarkup(row[column.index], column))
			if column.HasBar {
				out.WriteString(s.bars.markup(row))
			}
		}
		out.WriteString("</tr>\n")
	}
	return templates().ExecuteTemplate(out, "end section", s)
}

func (s *section) cellMarkup(c Cell, column sectionColumn) string {
	text := c.Text
	isName := s.Pivot != nil && column.index < s.Pivot.NameColumns
	if s.groupsThousands && !isName {
		text = c.WithCommas()
	}
	markup := escapeHTML(text)

	var annotation Annotation
	if c.Annotation != nil {
		annotation = *c.Annotation
	}
	if annotation.Warning != "" {
		markup += ` <small class="warning">` + escapeHTML(annotation.Warning) + "</small>"
	}
	if annotation.Aside != "" {
		markup += " <small>" + escapeHTML(annotation.Aside) + "</small>"
	}
	if !column.IsNumber {
		return "<td>" + markup + "</td>"
	}
	return `<td class="` + strings.TrimSpace("n "+annotation.Class) + `">` + markup + "</td>"
}

func escapeHTML(text string) string { return template.HTMLEscapeString(Visible(text)) }
