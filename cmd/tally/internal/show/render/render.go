// Package render writes a table in each output format. It knows no report by
// name: a Table says all there is to say about how it is shown.
package render

import (
	"bufio"
	"cmp"
	"io"
	"iter"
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
	write func(out *bufio.Writer, s *stream) error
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

// stream is a table that is being written.
type stream struct {
	*Table
	terminal Terminal
	// first are the rows by which the columns are laid out, and a chart is scaled.
	first [][]Cell
	// all yields every row, first included, until reading or writing fails.
	all iter.Seq[[]Cell]
}

// Write writes a table as its rows come.
func (f Format) Write(w io.Writer, t *Table, terminal Terminal) (err error) {
	out := bufio.NewWriterSize(w, 64<<10)
	next, stop := iter.Pull2(t.Rows)
	defer stop()
	rest := func(yield func([]Cell) bool) {
		for err == nil {
			row, readErr, more := next()
			// An empty write returns out's first error, which stops an endless query when the disk is full.
			_, writeErr := out.Write(nil)
			err = cmp.Or(readErr, writeErr)
			if err != nil || !more || !yield(row) {
				return
			}
		}
	}
	s := &stream{Table: t, terminal: terminal}
	for row := range rest {
		s.first = append(s.first, row)
		if len(s.first) == t.layoutRows() {
			break
		}
	}
	if err != nil {
		return err
	}
	s.all = func(yield func([]Cell) bool) {
		for _, row := range s.first {
			if !yield(row) {
				return
			}
		}
		rest(yield)
	}
	if failure := f.write(out, s); failure != nil || err != nil {
		return cmp.Or(err, failure)
	}
	return out.Flush()
}
