package store

import (
	"context"

	"github.com/tally/tally/store/internal/load"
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
	Rows     [][]Value
	Warnings []Problem
}

// DryRun reads a whole file as Load does, and touches no database. If the
// file has bad rows, it returns both the Preview and the error.
func DryRun(ctx context.Context, table string, source Source, options LoadOptions) (*Preview, error) {
	p, err := load.DryRun(ctx, table, source.inner(), options.inner())
	return preview(p), exported(err)
}

// Trial is what a Load would do.
type Trial struct {
	// Previews has an entry for each file that could be read.
	Previews []*Preview
	// Results has one for each file, unless the database does not exist or cannot
	// be written now. Its IDs are those that the loads would get.
	Results  []Loaded
	Warnings []Problem
}

// Try does all that Load does, and then undoes it. With an error, it returns what was found before.
func (s *Store) Try(ctx context.Context, table string, sources []Source, options LoadOptions) (Trial, error) {
	t, err := load.Try(ctx, s.db, table, each(sources, Source.inner), options.inner())
	return Trial{each(t.Previews, preview), each(t.Results, loaded), problems(t.Warnings)}, exported(err)
}

func preview(p *load.Preview) *Preview {
	if p == nil {
		return nil
	}
	return &Preview{p.File, p.Format, p.Encoding, p.Gzipped, p.Sheet, p.Delimiter, p.HeaderLine, p.Fields, p.Sources, p.Count, each(p.Rows, values), problems(p.Warnings)}
}
