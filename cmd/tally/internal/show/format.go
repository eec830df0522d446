// Package show writes a table in each output format. It takes a Table, which ReportTable makes of a query's
// result and List of any items, and gives text, CSV, JSON, Markdown, HTML or a workbook. It knows no report by
// name: a Table says all there is to say about how it is shown.
//
// Start with Table, and then Format.Write. Each format has a file of its name.
package show

import (
	"bufio"
	"io"
	"iter"
	"slices"
)

const bufferSize = 64 << 10

// Format is an output format.
type Format struct {
	Name string
	// Extensions are those of the files that get this format unless another is asked for.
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

// FormatNames returns the name of each of Formats.
func FormatNames() []string {
	var names []string
	for _, f := range Formats {
		names = append(names, f.Name)
	}
	return names
}

// FormatNamed returns the format of a name, and whether there is one.
func FormatNamed(name string) (Format, bool) {
	return findFormat(func(f Format) bool { return f.Name == name })
}

// FormatOfExtension returns the format of an extension in lower case, such as ".csv", and whether there is one.
func FormatOfExtension(extension string) (Format, bool) {
	return findFormat(func(f Format) bool { return slices.Contains(f.Extensions, extension) })
}

func findFormat(matches func(Format) bool) (Format, bool) {
	i := slices.IndexFunc(Formats, matches)
	if i < 0 {
		return Format{}, false
	}
	return Formats[i], true
}

// Write writes a table as its rows come. It stops at the first row that cannot be read or written, and what it
// has written by then is incomplete.
func (f Format) Write(w io.Writer, t *Table, terminal Terminal) error {
	out := bufio.NewWriterSize(w, bufferSize)
	next, stop := iter.Pull2(t.Rows)
	defer stop()

	s := &stream{Table: t, terminal: terminal, next: next, out: out}
	s.readFirstRows()
	if s.err != nil {
		return s.err
	}
	err := f.write(out, s)
	if s.err != nil {
		return s.err
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
