package counted

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// lines yields the lines of a counted file.
type lines struct {
	records record.Reader
	// latest is the number of the latest line.
	latest int
}

func openLines(in *input.File) (*lines, error) {
	views, err := in.Views()
	if err != nil {
		return nil, err
	}
	records, err := views[0].Open()
	if err != nil {
		return nil, err
	}
	return &lines{records: records}, nil
}

// next returns the next line. If the file ends, wanted says what it lacks.
func (l *lines) next(wanted string) (*record.Record, error) {
	r, err := l.records.Next()
	if errors.Is(err, io.EOF) {
		return nil, miscounted(l.latest, "the file ends before "+wanted)
	}
	if err != nil {
		return nil, err
	}
	l.latest = r.Line
	return r, nil
}

// counts reads a line that has a count for each noun.
func (l *lines) counts(nouns ...string) ([]int64, error) {
	wanted := "the number of " + strings.Join(nouns, " and of ")
	r, err := l.next(wanted)
	if err != nil {
		return nil, err
	}
	if len(r.Cells) != len(nouns) {
		return nil, unexpected(r, wanted)
	}
	var counts []int64
	for _, c := range r.Cells {
		count, ok := cell.Digits(c)
		if !ok {
			return nil, unexpected(r, wanted)
		}
		counts = append(counts, count)
	}
	return counts, nil
}

// expectEnd checks that no line is left.
func (l *lines) expectEnd() error {
	r, err := l.records.Next()
	if errors.Is(err, io.EOF) {
		return nil
	}
	if err != nil {
		return err
	}
	return miscounted(r.Line, "more lines follow than the counts allow for")
}

// miscounted is the error for a line that may be wrong only because a count is.
func miscounted(line int, cause string) error {
	const hint = "a file that starts with one or two whole numbers is a counted file; " +
		"check that its counts match its lines"
	return &problem.Problem{Line: line, Cause: cause, Hint: hint}
}

// unexpected is the error for a line that has the wrong shape.
func unexpected(r *record.Record, wanted string) error {
	return miscounted(r.Line, fmt.Sprintf("expected %s, found %s", wanted, cell.Quote(bytes.TrimSpace(r.Raw))))
}

// badValue is the error for a line that has the right shape, and a bad value in a field.
func badValue(r *record.Record, field string, cause error) error {
	fault := &problem.Problem{Line: r.Line, Cause: field + ": " + cause.Error()}
	if errors.Is(cause, cell.ErrEncoding) {
		fault.Remedies = content.EncodingRemedies()
	}
	return fault
}
