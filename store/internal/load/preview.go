package load

import (
	"cmp"
	"context"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Preview is a file as Load would understand it.
type Preview struct {
	File             string
	Format, Encoding string
	Gzipped          bool
	// Sheet, Delimiter and HeaderLine are zero where the file has none.
	Sheet, Delimiter string
	HeaderLine       int
	// Fields are the table's. Sources says where each comes from, and is empty for one that the file lacks.
	Fields, Sources []string
	// Count is how many rows the file holds, and Rows are the first of them.
	Count    int64
	Rows     [][]db.Value
	Warnings []problem.Problem
}

// DryRun reads a whole file as Load does, and touches no database. If the
// file has bad rows, it returns both the Preview and the error.
func DryRun(ctx context.Context, table string, in Input, o api.LoadOptions) (*Preview, error) {
	r, err := newReader(ctx, nil, table, o)
	if err != nil {
		return nil, err
	}
	defer r.close()
	files, refusal := r.readAll([]Input{in})
	if len(files) == 0 {
		return nil, refusal
	}
	p, err := preview(files[0], refusal == nil)
	return p, cmp.Or(err, refusal)
}

// preview describes a staged file. Its bad rows are among the warnings only if it is accepted in spite of them.
func preview(f *file, accepted bool) (*Preview, error) {
	p := &Preview{File: f.name, Format: string(f.Format), Encoding: f.Encoding, Gzipped: f.Gzipped, Count: f.Count, Warnings: f.problems(f.Notes...)}
	if accepted {
		r := f.result()
		r.warn(f.lineWarnings(nil, 0)...)
		p.Warnings = append(p.Warnings, r.Warnings...)
	}
	for _, field := range f.Fields {
		p.Fields = append(p.Fields, field.Name)
	}
	if o := f.Outline; o != nil {
		p.Sheet, p.HeaderLine, p.Sources = o.Sheet, o.HeaderLine, o.Origins
		if o.Delimiter != 0 && o.Delimiter != '\n' {
			p.Delimiter = string(rune(o.Delimiter))
		}
	}
	const shown = 10
	for b, err := range f.Batches(0) {
		for row := 0; err == nil && row < min(b.Len(), shown); row++ {
			p.Rows = append(p.Rows, values(f.Fields, b, row))
		}
		return p, err
	}
	return p, nil
}

// values returns a row as it would be stored, but with its money in whole units.
func values(fields []tables.Field, b *checked.Batch, row int) (values []db.Value) {
	for i, f := range fields {
		value := db.StrOrNull(b.Columns[i].Text(f.Type, row))
		if f.Type == tables.Number && value.Kind != db.Null {
			value = db.Int(b.Columns[i].At(row))
		}
		if f.Column == "cents" && value.Kind != db.Null {
			value = db.Str(cell.Decimal{Digits: b.Columns[i].At(row), Scale: 2}.String())
		}
		values = append(values, value)
	}
	return values
}
