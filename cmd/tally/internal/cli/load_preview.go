package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// printTrial shows how each file is understood, and what it would change.
func (a *app) printTrial(table string, trial store.Trial) error {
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
		if err := show.TextFormat.Write(a.Stdout, t, a.terminal(a.Stdout)); err != nil {
			return err
		}
	}
	a.warn(trial.Warnings...)
	return nil
}

func previewTable(table string, p *store.Preview) *show.Table {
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
	t := show.List(p.Rows, p.Fields, func(values []store.Value) []show.Cell {
		row := show.Row(values, false)
		// Money comes as text, to stay exact.
		if i := slices.Index(p.Fields, "revenue"); i >= 0 && row[i].Kind == show.Text {
			row[i].Kind = show.Number
		}
		return row
	})
	t.Title = fmt.Sprintf("%s: %s for %s (a dry run: nothing is stored)", p.File, show.Plural(p.Count, "row"), table)
	t.Notes = []string{"format: " + strings.Join(facts, ", ")}
	for i, origin := range p.Sources {
		t.Notes = append(t.Notes, p.Fields[i]+": "+cmp.Or(origin, "not in the file"))
	}
	return t
}
