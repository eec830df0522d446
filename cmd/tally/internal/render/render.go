// Package render writes a table in each output format. It knows no report by
// name: a Table says all there is to say about how it is shown.
package render

import (
	"bufio"
	"io"
	"iter"
)

// Table is a result, and how to present it.
type Table struct {
	// Title and Notes explain the table, in the formats meant for people.
	Title string
	Notes []string
	// Empty is what those formats say when there are no rows.
	Empty string

	Columns []string
	Rows    iter.Seq2[[]Cell, error]

	// Subject lists the columns that say what a row is about. They are its
	// answer, and its label in a chart. Nil means every column.
	Subject []int
	// OneLine puts the whole answer on one line.
	OneLine bool
	// Chart is nil for a table that has none.
	Chart *Chart
	// Fold, unless it is 0, is how many rows a page shows until the rest are asked for.
	Fold int
	// Aside names a column that a page shows under the first column of text, to save width.
	Aside string
}

// Chart says which columns to draw.
type Chart struct {
	Caption string
	// Bars is the column that gives each row's length.
	Bars int
	// Line, if HasLine is set, is a column that holds one value to compare the bars with.
	HasLine   bool
	Line      int
	LineLabel string
	// Change, if HasChange is set, is a column that says how far the figure rose or fell.
	HasChange bool
	Change    int
}

// Terminal describes where the output goes. Its zero value is a file or a pipe.
type Terminal struct {
	// Width is the number of columns, and is 0 only if there is no terminal.
	Width  int
	Colour bool
}

// Format is a way to write a table.
type Format struct {
	Name       string
	Extensions []string
	// Binary is set for a format that a terminal cannot show.
	Binary bool
	// ShowsNotes is set for one that is meant for people, and so says what was selected.
	ShowsNotes bool

	// write need not check for errors in writing: out keeps the first.
	write func(out *bufio.Writer, t *Table, terminal Terminal) error
}

// Formats lists every format.
var Formats = []Format{
	{Name: "answer", write: writeAnswer},
	{Name: "table", ShowsNotes: true, write: writeTable},
	{Name: "csv", Extensions: []string{".csv"}, write: writeCSV},
	{Name: "json", Extensions: []string{".json"}, write: writeJSON},
	{Name: "markdown", Extensions: []string{".md", ".markdown"}, ShowsNotes: true, write: writeMarkdown},
	{Name: "html", Extensions: []string{".html", ".htm"}, ShowsNotes: true, write: writeHTML},
	{Name: "xlsx", Extensions: []string{".xlsx"}, Binary: true, ShowsNotes: true, write: writeXLSX},
}

// Write writes a table as its rows come.
func (f Format) Write(w io.Writer, t *Table, terminal Terminal) error {
	out := bufio.NewWriterSize(w, 64<<10)
	watched := *t
	watched.Rows = func(yield func([]Cell, error) bool) {
		for row, err := range t.Rows {
			// An empty write returns out's first error, which stops an endless query
			// when the disk is full.
			if err == nil {
				_, err = out.Write(nil)
			}
			if !yield(row, err) {
				return
			}
		}
	}
	if err := f.write(out, &watched, terminal); err != nil {
		return err
	}
	return out.Flush()
}

// each passes on every row.
func (t *Table) each(use func([]Cell) error) error {
	return t.lookAhead(0, func([][]Cell) {}, use)
}

// layoutRows is how many rows are seen before columns get their widths.
const layoutRows = 1000

// lookAhead shows plan the first n rows, or all if there is a chart to scale,
// and then passes every row to use.
func (t *Table) lookAhead(n int, plan func(first [][]Cell), use func([]Cell) error) error {
	var held [][]Cell
	planned := false
	release := func() (err error) {
		if !planned {
			plan(held)
		}
		for i := 0; i < len(held) && err == nil; i++ {
			err = use(held[i])
		}
		held, planned = held[:0], true
		return err
	}
	for row, err := range t.Rows {
		held = append(held, row)
		if err == nil && (planned || n == 0 || len(held) >= n && t.Chart == nil) {
			err = release()
		}
		if err != nil {
			return err
		}
	}
	return release()
}

// numeric reports, by column, whether rows hold numbers there and no text.
func numeric(rows [][]Cell, columns int) []bool {
	is := make([]bool, columns)
	for column := range is {
		for _, row := range rows {
			if kind := row[column].Kind; kind != Null {
				is[column] = kind == Number
				if !is[column] {
					break
				}
			}
		}
	}
	return is
}

// subject returns the cells that say what a row is about.
func (t *Table) subject(row []Cell) (texts []string) {
	for _, column := range t.Subject {
		texts = append(texts, row[column].Text)
	}
	for i := 0; i < len(row) && t.Subject == nil; i++ {
		texts = append(texts, row[i].Text)
	}
	return texts
}
