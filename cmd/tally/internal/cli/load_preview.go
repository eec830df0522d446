package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/present"
	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// preview prints how each file is understood and what it would change, and stores nothing.
func (o *loadOptions) preview(ctx context.Context, a *app, s *store.Store, table string, files []string) error {
	inputs, err := a.inputs(files)
	if err != nil {
		return err
	}
	var output outputOptions
	if err := output.resolve(a, "table"); err != nil {
		return err
	}
	var trial store.Trial
	refusal := o.withRejects(ctx, func(options store.LoadOptions) (err error) {
		trial, err = s.Try(ctx, table, inputs, options)
		return err
	})
	for i, p := range trial.Previews {
		t, warnings := previewTable(table, p), p.Warnings
		if trial.Results != nil {
			t.Notes = append(t.Notes, forecast(table, trial.Results[i]))
			warnings = trial.Results[i].Warnings
		}
		a.warn(warnings...)
		if i > 0 {
			fmt.Fprintln(a.Stdout)
		}
		if err := output.write(ctx, a, t); err != nil {
			return err
		}
	}
	a.warn(trial.Warnings...)
	return refusal
}

func previewTable(table string, p *store.Preview) *render.Table {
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
		Title:   fmt.Sprintf("%s: %s for %s (a dry run: nothing is stored)", p.File, render.Plural(p.Count, "row"), table),
		Notes:   []string{"format: " + strings.Join(facts, ", ")},
		Columns: p.Fields,
	}
	for i, origin := range p.Sources {
		t.Notes = append(t.Notes, p.Fields[i]+": "+cmp.Or(origin, "not in the file"))
	}
	var rows [][]render.Cell
	for _, values := range p.Rows {
		rows = append(rows, present.Row(values))
	}
	t.Rows = render.Rows(rows)
	return t
}
