package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// preview is --dry-run.
func (o *loadOptions) preview(ctx context.Context, a *app, table string, files []string) error {
	return o.withRejects(ctx, func(options store.LoadOptions) error { return a.preview(ctx, table, files, options) })
}

func (a *app) preview(ctx context.Context, table string, files []string, options store.LoadOptions) error {
	sources, err := a.sources(files)
	var output outputOptions
	if err := cmp.Or(err, output.resolve(a, "table")); err != nil {
		return err
	}
	for i, source := range sources {
		if source.Reader == nil && a.store().Owns(source.Name) {
			return usage(source.Name+" is the database itself", "")
		}
		p, err := store.DryRun(ctx, table, source, options)
		if p != nil {
			a.warn(p.Warnings...)
			if i > 0 {
				fmt.Fprintln(a.Stdout)
			}
			err = cmp.Or(output.write(ctx, a, previewTable(source.Name, table, p)), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func previewTable(file, table string, p *store.Preview) *render.Table {
	facts := []string{p.Format}
	if p.Gzipped {
		facts = append(facts, "gzipped")
	}
	facts = append(facts, p.Encoding)
	if p.Delimiter != "" {
		facts = append(facts, fmt.Sprintf("split at %q", p.Delimiter))
	}
	if p.Sheet != "" {
		facts = append(facts, fmt.Sprintf("sheet %q", p.Sheet))
	}
	if p.HeaderLine != 0 {
		facts = append(facts, fmt.Sprintf("header on line %d", p.HeaderLine))
	}
	t := &render.Table{
		Title:   fmt.Sprintf("%s: %s for %s (a dry run: nothing is stored)", file, plural(p.Count, "row"), table),
		Notes:   []string{"format: " + strings.Join(facts, ", ")},
		Columns: p.Fields,
	}
	for i, source := range p.Sources {
		t.Notes = append(t.Notes, p.Fields[i]+": "+cmp.Or(source, "not in the file"))
	}
	var rows [][]render.Cell
	for _, values := range p.Rows {
		rows = append(rows, cells(values, 0))
	}
	t.Rows = listRows(rows)
	return t
}
