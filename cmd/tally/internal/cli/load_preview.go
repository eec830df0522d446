package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// printTrial shows how each file is understood, what it would change and, if givesReasons is set, why.
func printTrial(a *app, table string, trial store.Trial, givesReasons bool) error {
	stdout := a.env.Stdout
	for i, preview := range trial.Previews {
		t := previewTable(table, preview)
		warnings := preview.Warnings
		if trial.Results != nil {
			result := trial.Results[i]
			warnings = result.Warnings
			t.Notes = append(t.Notes, forecastOf(table, result))
			if givesReasons {
				t.Notes = append(t.Notes, reasonsOf(result)...)
			}
		}
		a.printer.warn(warnings...)
		if i > 0 {
			fmt.Fprintln(stdout)
		}
		if err := show.TextFormat.Write(stdout, t, a.env.terminalOf(stdout)); err != nil {
			return err
		}
	}
	a.printer.warn(trial.Warnings...)
	return nil
}

// previewTable has a file's first rows, under notes on its format and on the origin of each field, with its reason.
func previewTable(table string, p *store.Preview) *show.Table {
	revenue := slices.Index(p.Fields, "revenue")
	t := show.List(p.Rows, p.Fields, func(values []store.Value) []show.Cell {
		row := show.Row(values, show.Rounding{})
		// Money comes as text, to stay exact, but should be aligned as a number.
		if revenue >= 0 && row[revenue].Kind == show.Text {
			row[revenue].Kind = show.Number
		}
		return row
	})
	t.Title = fmt.Sprintf("%s: %s for %s (a dry run: nothing is stored)", p.File, rows(p.Count), table)
	t.Notes = []string{"format: " + describeFormat(p)}
	if p.Preset != "" {
		t.Notes = append(t.Notes, "preset: "+p.Preset)
	}
	for i, origin := range p.Sources {
		t.Notes = append(t.Notes, p.Fields[i]+": "+cmp.Or(origin, "not in the file"))
		if reason := p.Reasons[i]; reason != "" {
			t.Notes = append(t.Notes, "  since "+reason)
		}
	}
	if p.Count > 0 {
		t.Notes = append(t.Notes, "sums: "+sumsOf(table, p.Sums))
	}
	return t
}

func describeFormat(p *store.Preview) string {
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
	return strings.Join(facts, ", ")
}
