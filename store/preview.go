package store

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/stage"
)

// Preview is a file as Load would understand it.
type Preview struct {
	Format, Encoding string
	Gzipped          bool
	// Sheet, Delimiter and HeaderLine are zero where the file has none.
	Sheet, Delimiter string
	HeaderLine       int

	// Fields are the table's. Sources says where each comes from, and is empty for one that the file lacks.
	Fields, Sources []string
	// Count is how many rows the file holds, and Rows are the first of them.
	Count    int64
	Rows     [][]Value
	Warnings []Problem
}

// DryRun reads a whole file as Load does, and touches no database. If the
// file has bad rows, it returns both the Preview and the error.
func DryRun(ctx context.Context, table string, source Source, options LoadOptions) (*Preview, error) {
	l, err := newLoader(ctx, table, options)
	if err != nil {
		return nil, err
	}
	defer l.close()
	files, refusal := l.stageAll([]Source{source})
	if len(files) == 0 {
		return nil, refusal
	}
	f := files[0]
	p := &Preview{Format: string(f.Format), Encoding: f.Encoding, Gzipped: f.Gzipped, Count: f.Count}
	if p.Warnings = problems(f.name, f.Notes...); refusal == nil {
		p.Warnings = slices.Concat(p.Warnings, f.result().Warnings)
	}
	for _, field := range l.set.Shape().Fields {
		p.Fields = append(p.Fields, field.Name)
	}
	if f.Table != nil {
		p.describe(f.Table)
	}
	const shown = 10
	enough := errors.New("enough rows")
	err = f.Each(0, func(_ int64, b *stage.Batch) error {
		for _, row := range b.Rows[:min(len(b.Rows), shown)] {
			p.Rows = append(p.Rows, values(b, row)[:len(p.Fields)])
		}
		return enough
	})
	if err != nil && !errors.Is(err, enough) {
		return nil, err
	}
	return p, refusal
}

func (p *Preview) describe(table *columns.Table) {
	if p.Sheet = table.View.Sheet; table.View.Delimiter != 0 && table.View.Delimiter != '\n' {
		p.Delimiter = string(rune(table.View.Delimiter))
	}
	if table.HeaderRow != nil {
		p.HeaderLine = table.HeaderRow.Line
	}
	for _, source := range table.Sources {
		var labels []string
		for _, column := range source.Columns {
			labels = append(labels, columns.Label(table.Header, column))
		}
		if source.Constant != nil {
			labels = []string{"--set"}
		}
		p.Sources = append(p.Sources, strings.Join(labels, " + "))
	}
}

func values(b *stage.Batch, row stage.Row) []Value {
	v := make([]Value, 4)
	for i, words := range b.Words {
		if len(words) > 0 {
			v[i] = text(words[row.Texts[i]])
		}
	}
	if row.Amount != stage.Unknown {
		v[2] = integer(int64(row.Amount))
	}
	if row.Day != 0 {
		v[3] = text(row.Day.String())
	}
	return v
}
