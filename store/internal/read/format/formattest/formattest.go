// Package formattest helps to test the formats. It makes small files in memory, and reads them as a load would,
// through the package input. Start with Records. samples.go and tracks.go make the files.
package formattest

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// Section returns a file that holds the given bytes.
func Section(file string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(file), 0, int64(len(file)))
}

// Open opens a file that must not be refused. It is closed when the test ends.
func Open(t *testing.T, file string, options input.Options) *input.File {
	t.Helper()
	f, err := input.Open(Section(file), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Close)
	return f
}

// View returns the likeliest view of a file that must have one.
func View(t *testing.T, file string) record.View {
	t.Helper()
	views, err := Open(t, file, input.Options{}).Views()
	if err != nil || len(views) == 0 {
		t.Fatalf("the file has no view: %v", err)
	}
	return views[0]
}

// Records reads the likeliest view of a file, up to any fault. The test fails at an error that is no fault,
// and if the records' lines run backwards.
func Records(t *testing.T, file string, options input.Options) ([]*record.Record, *problem.Problem) {
	t.Helper()
	f, err := input.Open(Section(file), options)
	if err != nil {
		return nil, Fault(t, err)
	}
	defer f.Close()
	all, err := ReadAll(f)
	if !slices.IsSortedFunc(all, func(a, b *record.Record) int { return a.Line - b.Line }) {
		t.Fatal("a record has a lower line than the one before it")
	}
	return all, Fault(t, err)
}

// ReadAll returns the records of the likeliest view of an open file, up to any error.
func ReadAll(f *input.File) ([]*record.Record, error) {
	views, err := f.Views()
	if err != nil || len(views) == 0 {
		return nil, err
	}
	records, err := views[0].Open()
	if err != nil {
		return nil, err
	}
	var all []*record.Record
	for {
		r, err := records.Next()
		if err != nil {
			return all, record.UnlessEOF(err)
		}
		all = append(all, r.Clone())
	}
}

// Fault returns an error as the fault that it must be, or nil for nil.
func Fault(t *testing.T, err error) *problem.Problem {
	t.Helper()
	fault, isFault := errors.AsType[*problem.Problem](err)
	if err != nil && !isFault {
		t.Fatalf("not a fault of the file: %v", err)
	}
	return fault
}

// Refusal returns the cause of the fault that reading a file meets, or "" if it meets none.
func Refusal(t *testing.T, file string, options input.Options) string {
	t.Helper()
	if _, fault := Records(t, file, options); fault != nil {
		return fault.Cause
	}
	return ""
}

// Cells returns a record's cells as strings.
func Cells(r *record.Record) []string {
	var cells []string
	for _, cell := range r.Cells {
		cells = append(cells, string(cell))
	}
	return cells
}

// BelowHeader returns all records but the first, if there is one.
func BelowHeader(all []*record.Record) []*record.Record { return all[min(len(all), 1):] }

// Table returns the records of a file that must have no fault: a line for each, with bars between its cells.
func Table(t *testing.T, file string, options input.Options) string {
	t.Helper()
	all, fault := Records(t, file, options)
	if fault != nil {
		t.Fatal(fault)
	}
	var lines []string
	for _, r := range all {
		lines = append(lines, strings.Join(Cells(r), "|"))
	}
	return strings.Join(lines, "\n")
}

// Columns returns some columns of a Named view, as in "a|b; c|d", or else the cause of the file's fault.
// It leaves out the torn lines that an access log passes over, and gives any other bad record as "bad".
func Columns(t *testing.T, file string, options input.Options, names ...string) string {
	t.Helper()
	all, fault := Records(t, file, options)
	if fault != nil {
		return fault.Cause
	}
	var columns []int
	for _, name := range names {
		column := slices.Index(Cells(all[0]), name)
		if column < 0 {
			return "no " + name
		}
		columns = append(columns, column)
	}
	var texts []string
	for _, r := range BelowHeader(all) {
		var cells []string
		for _, column := range columns {
			cells = append(cells, string(r.Cell(column)))
		}
		if r.Fault == "" {
			texts = append(texts, strings.Join(cells, "|"))
		} else if !r.Torn {
			texts = append(texts, "bad")
		}
	}
	return strings.Join(texts, "; ")
}
