package load

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/tables"
)

// previewRows is how many of a file's rows a Preview has.
const previewRows = 10

// DryRun reads a whole file as Load does, and touches no database. If the
// file has bad rows, it returns both the Preview and the error.
func DryRun(ctx context.Context, table string, source api.Source, o api.LoadOptions) (*api.Preview, error) {
	r, err := newReading(ctx, nil, table, o)
	if err != nil {
		return nil, err
	}
	defer r.close()
	files, refusal := r.readAll([]api.Source{source})
	if len(files) == 0 {
		return nil, refusal
	}
	p, err := preview(files[0], refusal == nil)
	return p, cmp.Or(err, refusal)
}

// preview describes a file. Its bad rows are among the warnings only if it is accepted in spite of them.
func preview(f *file, isAccepted bool) (p *api.Preview, err error) {
	p = &api.Preview{
		File: f.name, Format: string(f.Format), Encoding: f.Encoding, Gzipped: f.Gzipped, Count: f.Count,
		Preset: f.Preset, Sums: f.sums(), Warnings: f.named(f.Notes...),
	}
	if isAccepted {
		p.Warnings = slices.Concat(p.Warnings, f.named(f.Warnings...), f.named(f.lineWarnings(nil, 0)...))
	}
	for _, field := range f.Fields {
		p.Fields = append(p.Fields, field.Name)
	}
	if o := f.Outline; o != nil {
		p.Sheet = o.Sheet
		p.HeaderLine = o.HeaderLine
		p.Sources = o.Origins
		p.Reasons = o.Reasons
		// A list of names has a line's end for its delimiter.
		if o.Delimiter != 0 && o.Delimiter != '\n' {
			p.Delimiter = string(rune(o.Delimiter))
		}
	}
	p.Rows, err = firstRows(f.Rows)
	return p, err
}

func firstRows(file *checked.Rows) (rows [][]api.Value, err error) {
	for batch, err := range file.Batches(0) {
		if err != nil {
			return nil, err
		}
		for i := range min(batch.Len(), previewRows) {
			var row []api.Value
			for place, f := range file.Fields {
				row = append(row, shown(f, &batch.Columns[place], i))
			}
			rows = append(rows, row)
		}
		break
	}
	return rows, nil
}

// shown returns a row's field as it would be stored, but with money in whole units.
func shown(f tables.Field, column *checked.Column, row int) api.Value {
	switch {
	case f.Type == tables.Scoops:
		return db.Scoops(cell.NewQuantity(0, column.At(row)))
	case f.Type != tables.Number || column.At(row) == checked.Null:
		return db.StrOrNull(column.Text(f.Type, row))
	case f.Column == "cents":
		return db.Str(inWholeUnits(column.At(row)))
	}
	return db.Int(column.At(row))
}

func inWholeUnits(cents int64) string { return cell.Decimal{Digits: cents, Scale: 2}.String() }
