package readtest

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Case is a file, and what reading it gives in one field.
type Case struct {
	Name string
	// Text has | for each line end but the last.
	Text  string
	Flags api.LoadOptions
	// Want is the field's value in each row, with spaces between and NULL for none. It is empty for a refusal.
	Want string
	// Says is part of the refusal, the bad rows or the warnings. If it is empty, there must be none.
	Says string
}

// Check runs each case as a subtest, on a field of a table.
func Check(t *testing.T, table *tables.Table, field string, cases []Case) {
	index := slices.IndexFunc(table.Fields, func(f tables.Field) bool { return f.Name == field })
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			values, said := c.outcome(t, table, index)
			if values != c.Want {
				t.Errorf("got %q, want %q", values, c.Want)
			}
			isUnexpected := c.Says == "" && said != ""
			if isUnexpected || !strings.Contains(said, c.Says) {
				t.Errorf("said %q, want %q", said, c.Says)
			}
		})
	}
}

func (c Case) outcome(t *testing.T, table *tables.Table, field int) (values, said string) {
	options, err := read.ParseOptions(c.Flags, table, nil)
	if err != nil {
		t.Fatal(err)
	}
	f, err := Try(t, table, withLineEnds(c.Text), options)
	if fault, ok := errors.AsType[*problem.Problem](err); ok {
		return "", Said(*fault)
	}
	if err != nil {
		t.Fatal(err)
	}
	var column []string
	for _, row := range texts(t, f.Rows, 0) {
		column = append(column, cmp.Or(row[field], "NULL"))
	}
	return strings.Join(column, " "), Said(slices.Concat(f.Bad, f.Notes, f.Warnings)...)
}

func withLineEnds(text string) string { return strings.ReplaceAll(text, "|", "\n") + "\n" }

// SalesCase is a file of sales, and all that reading it gives.
type SalesCase struct {
	Name string
	// Text has | for each line end but the last.
	Text  string
	Flags columns.Options
	// Rows is the Lines, joined by "; " and without the kiosk k.
	Rows string
	// Says is part of the only warning, if there is to be one.
	Says        string
	Bad, Voided int64
}

// CheckSales runs each case as a subtest.
func CheckSales(t *testing.T, cases []SalesCase) {
	for _, c := range cases {
		t.Run(c.Name, c.run)
	}
}

func (c SalesCase) run(t *testing.T) {
	f := Read(t, tables.Sales, withLineEnds(c.Text), read.Options{Columns: c.Flags})
	lines := Lines(t, f.Rows, 0)
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, "k ")
	}
	rows := strings.Join(lines, "; ")
	if rows != c.Rows || f.BadCount != c.Bad || f.Voided != c.Voided {
		t.Errorf("got %q, %d bad and %d void; want %q, %d and %d", rows, f.BadCount, f.Voided, c.Rows, c.Bad, c.Voided)
	}
	wantCount := 0
	if c.Says != "" {
		wantCount = 1
	}
	warnings := slices.Concat(f.Notes, f.Warnings)
	if len(warnings) != wantCount || !strings.Contains(Said(warnings...), c.Says) {
		t.Errorf("warned %q, want %q", Said(warnings...), c.Says)
	}
}

// Where returns the options that keep the records which meet some conditions.
func Where(conditions ...columns.Condition) columns.Options {
	return columns.Options{Where: conditions}
}
