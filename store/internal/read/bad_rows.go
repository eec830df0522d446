package read

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/spool"
)

// mostListed is how many bad rows a load names.
const mostListed = 20

// badRows counts and lists the bad rows of a file, and keeps them for --rejects in out, from start on.
type badRows struct {
	file     *File
	parser   *parser
	remedies remedies
	out      *spool.Buffer
	start    int64
	// directives are the last Record.Directives that were written to out.
	directives []byte
}

// add takes a bad row. below says whether a good row stands above it.
func (b *badRows) add(r *input.Record, cause error, below bool) error {
	b.file.BadCount++
	if len(b.file.Bad) < mostListed {
		b.file.Bad = append(b.file.Bad, input.Error{Line: r.Line, Cause: cause.Error(), Hint: r.Hint})
	}
	b.remedies.see(b.parser, r, cause, below)
	line := rejectLine(r, b.parser.table)
	if !bytes.Equal(r.Directives, b.directives) {
		b.directives = r.Directives
		line = slices.Concat(r.Directives, line)
	}
	_, err := b.out.Write(line)
	return err
}

// forget drops the bad rows if they are just those on some lines, and reports whether they were.
// That spares a second pass over a file whose only total is its last row.
func (b *badRows) forget(lines map[int]bool) bool {
	f := b.file
	if len(f.Bad) != len(lines) || f.BadCount != int64(len(lines)) || slices.ContainsFunc(f.Bad, func(e input.Error) bool { return !lines[e.Line] }) {
		return false
	}
	f.Bad, f.BadCount = nil, 0
	return true
}

// finish completes what the file says of its bad rows, beside so many good ones.
func (b *badRows) finish(good int64) {
	if f := b.file; f.BadCount > 0 {
		f.Rejects, f.RejectsHeader = io.NewSectionReader(b.out, b.start, b.out.Size()-b.start), rejectsHeader(b.parser.table)
		f.BadRemedies = b.remedies.ways(b.parser, good, f.BadCount)
	}
}

// rejectsHeader returns the header and the row of units of a table, as far as it has them.
func rejectsHeader(table *columns.Table) []byte {
	if table.HeaderRow == nil {
		return nil
	}
	header := asWritten(table.HeaderRow)
	if table.View.Sheet != "" {
		// A sheet's header may have some of its names in the row above.
		header = csvLine(table.Header, ',')
	}
	if table.UnitsRow != nil {
		header = append(header, asWritten(table.UnitsRow)...)
	}
	return header
}

// rejectLine returns a bad record as a line that means the same without the rows above it.
func rejectLine(r *input.Record, table *columns.Table) []byte {
	var compact bytes.Buffer
	switch delimiter := table.View.Delimiter; {
	case len(table.Fill) > 0 && r.Fault == "" && strings.ContainsRune(",;\t|", rune(delimiter)):
		return csvLine(texts(r), delimiter)
	// Rejects of JSON are read as JSON Lines.
	case table.View.Named && bytes.ContainsAny(r.Raw, "\r\n") && json.Compact(&compact, r.Raw) == nil:
		return append(compact.Bytes(), '\n')
	}
	return asWritten(r)
}

// asWritten returns a record with a line end. A workbook's row becomes CSV.
func asWritten(r *input.Record) []byte {
	if r.Raw == nil {
		return csvLine(texts(r), ',')
	}
	return append(bytes.Clone(r.Raw), '\n')
}

func texts(r *input.Record) (cells []string) {
	for _, c := range r.Cells {
		cells = append(cells, string(c))
	}
	return cells
}

func csvLine(cells []string, delimiter byte) []byte {
	var line bytes.Buffer
	w := csv.NewWriter(&line)
	w.Comma = rune(delimiter)
	_ = w.WriteAll([][]string{cells})
	return line.Bytes()
}
