package read

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/spool"
)

// rejects keeps the bad records of one pass for --rejects, in a form that loads once they are mended.
type rejects struct {
	table *columns.Table
	// The records are in out, from start on.
	out   *spool.Buffer
	start int64
	// directives are the last Record.Directives that were written.
	directives []byte
}

func newRejects(out *spool.Buffer, table *columns.Table) *rejects {
	return &rejects{table: table, out: out, start: out.Size()}
}

func (j *rejects) add(r *record.Record) error {
	line := j.standalone(r)
	if !bytes.Equal(r.Directives, j.directives) {
		j.directives = r.Directives
		line = slices.Concat(r.Directives, line)
	}
	_, err := j.out.Write(line)
	return err
}

// standalone returns a record as a line that means the same without the records above it.
func (j *rejects) standalone(r *record.Record) []byte {
	delimiter := j.table.View.Delimiter
	mayBeFilled := j.table.IsFilledDown() && r.Fault == ""
	// Such a record is written with its blanks filled.
	if mayBeFilled && strings.ContainsRune(",;\t|", rune(delimiter)) {
		return csvLine(cellTexts(r), delimiter)
	}
	// Rejects of JSON are read as JSON Lines.
	if j.table.View.Named && bytes.ContainsAny(r.Raw, "\r\n") {
		var compact bytes.Buffer
		if err := json.Compact(&compact, r.Raw); err == nil {
			return append(compact.Bytes(), '\n')
		}
	}
	return asWritten(r)
}

// records returns what has been added.
func (j *rejects) records() *io.SectionReader {
	return io.NewSectionReader(j.out, j.start, j.out.Size()-j.start)
}

// header returns what goes above the records: the table's header and its row of units, as far as it has them.
func (j *rejects) header() []byte {
	table := j.table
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

// asWritten returns a record with a line end. A workbook's row becomes CSV.
func asWritten(r *record.Record) []byte {
	if r.Raw == nil {
		return csvLine(cellTexts(r), ',')
	}
	return append(bytes.Clone(r.Raw), '\n')
}

func cellTexts(r *record.Record) (texts []string) {
	for _, c := range r.Cells {
		texts = append(texts, string(c))
	}
	return texts
}

func csvLine(cells []string, delimiter byte) []byte {
	var line bytes.Buffer
	w := csv.NewWriter(&line)
	w.Comma = rune(delimiter)
	// Writing to memory cannot fail.
	_ = w.WriteAll([][]string{cells})
	return line.Bytes()
}
