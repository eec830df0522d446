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

// preview is --dry-run.
func (o *loadOptions) preview(ctx context.Context, a *app, s *store.Store, table string, files []string) error {
	sources, err := a.sources(files)
	var output outputOptions
	if err := cmp.Or(err, output.resolve(a, "table")); err != nil {
		return err
	}
	var trial store.Trial
	refusal := o.withRejects(ctx, func(options store.LoadOptions) (err error) {
		trial, err = s.Try(ctx, table, sources, options)
		return err
	})
	for i, p := range trial.Previews {
		t, warnings := previewTable(table, p), p.Warnings
		if trial.Results != nil {
			t.Notes, warnings = append(t.Notes, forecast(table, trial.Results[i])), trial.Results[i].Warnings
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

// forecast says what loading a file would do.
func forecast(table string, r store.Loaded) string {
	line := fmt.Sprintf("would add %s and take back %s; %s already loaded", render.Plural(r.Added, "row"), render.Plural(r.TakenBack, "row"), render.Plural(r.Known, "row"))
	for _, id := range r.Replaced {
		line += fmt.Sprintf("; would undo load %d", id)
	}
	return line + fmt.Sprintf("; %s would hold %s", table, render.Plural(r.Total, "row"))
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
	for i, source := range p.Sources {
		t.Notes = append(t.Notes, p.Fields[i]+": "+cmp.Or(source, "not in the file"))
	}
	var rows [][]render.Cell
	for _, values := range p.Rows {
		rows = append(rows, present.Row(values))
	}
	t.Rows = render.Rows(rows)
	return t
}
