// Package readtest helps to test the packages that read a table. It takes the text of a file, and gives or checks the
// rows and messages that reading it yields, with no database. Start with Check.
package readtest

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// Try reads a text as a file of a table.
func Try(t *testing.T, table *tables.Table, text string, options read.Options) (*read.File, error) {
	spool := new(read.Spool)
	t.Cleanup(spool.Close)
	return read.Read(spool, io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))), table, options)
}

// Read is Try for a text that must not be refused outright. It may have bad rows.
func Read(t *testing.T, table *tables.Table, text string, options read.Options) *read.File {
	t.Helper()
	f, err := Try(t, table, text, options)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Lines returns the first four fields of a log's rows, from a position on. A visit's digest is left blank.
func Lines(t *testing.T, rows *checked.Rows, from int64) (all []string) {
	t.Helper()
	const digestLength = 16
	for _, row := range texts(t, rows, from) {
		if rows.Fields[1].Role == tables.Reference && len(row[1]) == digestLength {
			row[1] = ""
		}
		row[2] = cmp.Or(row[2], "NA")
		all = append(all, strings.TrimSpace(strings.Join(row[:4], " ")))
	}
	return all
}

// texts returns the fields of each row from a position on, as the database would show them.
func texts(t *testing.T, rows *checked.Rows, from int64) (all [][]string) {
	t.Helper()
	for batch, err := range rows.Batches(from) {
		if err != nil {
			t.Fatal(err)
		}
		for i := int(max(from-batch.Start, 0)); i < batch.Len(); i++ {
			row := make([]string, len(rows.Fields))
			for field, f := range rows.Fields {
				row[field] = batch.Columns[field].Text(f.Type, i)
			}
			all = append(all, row)
		}
	}
	return all
}

// Said returns some warnings or faults with their hints, as a command line words them.
func Said(problems ...problem.Problem) string {
	var text strings.Builder
	for _, p := range problems {
		fmt.Fprintf(&text, "%s\n%s%s\n", p.Error(), p.Shown, strings.Join(p.Hints(problem.CommandLine), "\n"))
	}
	return text.String()
}

// BadLines returns the lines of the bad rows that a file lists.
func BadLines(f *read.File) (lines []int) {
	for _, bad := range f.Bad {
		lines = append(lines, bad.Line)
	}
	return lines
}

// ExpectQuietRows checks that a text gives some Lines, joined by "; ", with no bad row and no note.
func ExpectQuietRows(t *testing.T, table *tables.Table, text string, options read.Options, want string) {
	t.Helper()
	f, err := Try(t, table, text, options)
	if err != nil {
		t.Errorf("%q: %v", text, err)
		return
	}
	got := strings.Join(Lines(t, f.Rows, 0), "; ")
	if got != want || f.BadCount > 0 || len(f.Notes) > 0 {
		t.Errorf("%q: got %q, want %q; bad rows %v, notes %v", text, got, want, f.Bad, f.Notes)
	}
}
