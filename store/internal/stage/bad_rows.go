package stage

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/spool"
)

// mostListed is how many lines of one kind, such as bad rows, a load names.
const mostListed = 20

// badRows counts and lists the bad rows of a file, and keeps them for --rejects in out, from start on.
type badRows struct {
	file  *File
	out   *spool.Buffer
	start int64
}

func (b *badRows) add(r *input.Record, cause error) error {
	b.file.BadCount++
	if len(b.file.Bad) < mostListed {
		// Only a formula without a result and a merged amount have a hint. The tally of format 5 saw neither.
		bad := input.Error{Line: r.Line, Cause: cause.Error(), Hint: r.Hint, Overlooked: r.Hint != ""}
		if errors.Is(cause, cell.ErrEncoding) {
			bad.Hint = "if the whole file is in another encoding, name it with --encoding"
		}
		b.file.Bad = append(b.file.Bad, bad)
	}
	_, err := b.out.Write(asWritten(r))
	return err
}

func (b *badRows) finish() {
	b.file.Rejects = io.NewSectionReader(b.out, b.start, b.out.Size()-b.start)
	table := b.file.Table
	if table.HeaderRow != nil {
		b.file.RejectsHeader = asWritten(table.HeaderRow)
	}
}

// asWritten returns a record as a line that tally can load. A workbook's row becomes CSV.
func asWritten(r *input.Record) []byte {
	if r.Raw != nil {
		return append(bytes.Clone(r.Raw), '\n')
	}
	var cells []string
	for _, c := range r.Cells {
		cells = append(cells, string(c))
	}
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{cells})
	return line.Bytes()
}
