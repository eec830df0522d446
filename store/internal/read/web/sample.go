package web

import (
	"slices"

	"github.com/tally/tally/store/internal/read/record"
)

const (
	// mostAnswered is how many answered requests a layout goes by. A log's first lines may lack some of its keys.
	mostAnswered = 200
	// mostRefused is how many refused ones it goes by, since a few show a method or status as well as many.
	mostRefused = 10
	// mostSampleBytes bounds the memory of the answered ones, where each cell costs cellOverhead beside its text.
	mostSampleBytes = 4 << 20
	cellOverhead    = 32
)

// sample holds the first requests of a table.
type sample struct{ answered, refused []*record.Record }

// all returns both kinds. A refused request may hold anything, so it can prove a column but not disprove one.
func (s sample) all() []*record.Record { return slices.Concat(s.answered, s.refused) }

// takeSample reads the records that have a cell in one of the parts, and sorts them by their status.
// It stops at a fault in the file, which the pass over it will report.
func takeSample(view record.View, parts, status choices) (sample, error) {
	var s sample
	records, err := view.Open()
	if err != nil || len(parts) == 0 {
		return s, err
	}
	size := 0
	for len(s.answered) < mostAnswered && size < mostSampleBytes {
		r, err := records.Next()
		if err != nil {
			break
		}
		statusCell := status.cellIn(r)
		// The names that a format gives its columns are on no line.
		isHeader := r.Line == 0 || statusKeys.Has(string(statusCell))
		if isHeader || parts.cellIn(r) == nil {
			continue
		}
		if statusCode(statusCell) < lowestRefusal {
			s.answered = append(s.answered, r.Clone())
			size += len(r.Raw) + cellOverhead*len(r.Cells)
		} else if len(s.refused) < mostRefused {
			s.refused = append(s.refused, r.Clone())
		}
	}
	return s, nil
}
