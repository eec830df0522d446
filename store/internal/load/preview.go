package load

import (
	"cmp"
	"context"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/problem"
	"github.com/tally/tally/store/internal/stage"
)

// Preview is a file as Load would understand it. store.Preview documents it.
type Preview struct {
	File             string
	Format, Encoding string
	Gzipped          bool
	Sheet, Delimiter string
	HeaderLine       int

	Fields, Sources []string
	Count           int64
	Rows            [][]db.Value
	Warnings        []problem.Problem
}

// DryRun reads a whole file as Load does, and touches no database. If the
// file has bad rows, it returns both the Preview and the error.
func DryRun(ctx context.Context, table string, in Input, options Options) (*Preview, error) {
	r, err := newReader(ctx, nil, table, options)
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
		r.warn(f.lineWarnings(&overlap.Plan{})...)
		p.Warnings = append(p.Warnings, r.Warnings...)
	}
	for _, field := range f.table.Shape().Fields {
		p.Fields = append(p.Fields, field.Name)
	}
	if o := f.Outline; o != nil {
		p.Sheet, p.HeaderLine, p.Sources = o.Sheet, o.HeaderLine, o.Sources
		if o.Delimiter != 0 && o.Delimiter != '\n' {
			p.Delimiter = string(rune(o.Delimiter))
		}
	}
	const shown = 10
	return p, f.Each(0, func(_ int64, b *stage.Batch) error {
		for _, row := range b.Rows[:min(len(b.Rows), shown)] {
			p.Rows = append(p.Rows, values(b, row)[:len(p.Fields)])
		}
		return stage.Enough
	})
}

// values returns a row's two texts, its amount and its date.
func values(b *stage.Batch, row stage.Row) []db.Value {
	v := make([]db.Value, 4)
	for i, words := range b.Words {
		if len(words) > 0 {
			v[i] = db.Str(words[row.Texts[i]])
		}
	}
	if row.Amount != stage.Unknown {
		v[2] = db.Int(int64(row.Amount))
	}
	if row.Day != 0 {
		v[3] = db.Str(row.Day.String())
	}
	return v
}
