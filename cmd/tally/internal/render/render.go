// Package render writes a table in each output format. It knows no report by
// name: a Table says all there is to say about how it is shown.
package render

import (
	"bufio"
	"io"
)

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

// TextFormat is the format "table", for a terminal.
var TextFormat = Format{Name: "table", ShowsNotes: true, write: writeText}

// Formats lists every format.
var Formats = []Format{
	{Name: "answer", write: writeAnswer},
	TextFormat,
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
