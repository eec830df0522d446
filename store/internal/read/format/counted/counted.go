// Package counted reads a counted file, whose first line says how many lines follow.
//
// It takes text, and View gives a record of words for each line that is not blank. What the counts mean depends on
// the table, and so is left to the caller.
package counted

import (
	"bytes"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/lines"
	"github.com/tally/tally/store/internal/read/record"
)

var countsLine = lazyregexp.New(`^\s*\d+(\s+\d+)?\s*$`)

// IsFirstLine reports whether a line holds one or two whole numbers and nothing else.
func IsFirstLine(line []byte) bool { return countsLine().Match(line) }

// View splits each line at spaces and tabs.
func View(text content.Text) record.View {
	return record.View{Open: func() (record.Reader, error) {
		return &wordReader{scanner: lines.NewScanner(text)}, nil
	}}
}

type wordReader struct {
	scanner *lines.Scanner
	record  record.Record
}

func (w *wordReader) Next() (*record.Record, error) {
	r := &w.record
	if err := w.scanner.NextLine(r); err != nil {
		return nil, err
	}
	if r.Fault != "" {
		return nil, record.TooLong(r.Line)
	}
	for word := range bytes.FieldsFuncSeq(r.Raw, isSeparator) {
		r.Cells = append(r.Cells, word)
	}
	return r, nil
}

func isSeparator(c rune) bool { return c == ' ' || c == '\t' }
