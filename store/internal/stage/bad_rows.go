package stage

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/spool"
)

// mostListed is how many lines of one kind, such as bad rows, a load names.
const mostListed = 20

// badRows counts and lists the bad rows of a file, and keeps them for --rejects in out, from start on.
type badRows struct {
	file  *File
	table *columns.Table
	out   *spool.Buffer
	start int64
	// directives are the last Record.Directives that were written to out.
	directives []byte
}

func (b *badRows) add(r *input.Record, cause error) error {
	b.file.BadCount++
	if len(b.file.Bad) < mostListed {
		bad := input.Error{Line: r.Line, Cause: cause.Error(), Hint: r.Hint}
		if errors.Is(cause, cell.ErrEncoding) {
			bad.Hint = "if the whole file is in another encoding, name it with --encoding"
		}
		b.file.Bad = append(b.file.Bad, bad)
	}
	line := rejectLine(r, b.table)
	if !bytes.Equal(r.Directives, b.directives) {
		b.directives = r.Directives
		line = slices.Concat(r.Directives, line)
	}
	_, err := b.out.Write(line)
	return err
}

func (b *badRows) finish() {
	b.file.Rejects = io.NewSectionReader(b.out, b.start, b.out.Size()-b.start)
	b.file.RejectsHeader = rejectsHeader(b.table)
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
	case table.HasFills() && r.Fault == "" && strings.ContainsRune(",;\t|", rune(delimiter)):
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
