package overlap

import (
	"cmp"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// sampleSize bounds the records of each side that are weighed.
const sampleSize = 100_000

// sample returns the file's records from a position on, and a family's, on the days
// that both may have. Of large ones it takes a few days, the first and last among them.
func (c *fileCase) sample(f *family, from int64, counts map[cell.Day]int) (ours, theirs records, err error) {
	var span cell.Span
	var largest int64
	for _, p := range f.loads {
		span.Add(p.Span.First)
		span.Add(p.Span.Last)
		largest = max(largest, p.Records)
	}
	var days []cell.Day
	size := 0
	for day, count := range counts {
		if span.Holds(day) || day == 0 {
			days, size = append(days, day), size+count
		}
	}
	if days == nil {
		return nil, nil, nil
	}
	slices.Sort(days)
	spans := []cell.Span{spanOf(days)}
	if size > sampleSize || largest > 5*sampleSize {
		spans = someDays(days)
	}
	var a, b ends
	for _, span := range spans {
		err := cmp.Or(c.file.Staged.Records(from, span, a.add), c.ledger.Records(idsOf(f.loads), span, func(r stage.Record) bool { b.add(r); return true }))
		if err != nil {
			return nil, nil, err
		}
	}
	return a.all(), b.all(), nil
}

func someDays(days []cell.Day) (spans []cell.Span) {
	const most = 5
	for i := range most {
		spans = append(spans, oneDay(days[i*(len(days)-1)/(most-1)]))
	}
	return slices.Compact(spans)
}

// ends keeps the first and the last of the records that it is given, sampleSize in all.
type ends struct{ first, last records }

func (e *ends) add(r stage.Record) {
	if len(e.first) < sampleSize/2 {
		e.first = append(e.first, r)
		return
	}
	if len(e.last) == sampleSize {
		e.last = append(e.last[:0], e.last[sampleSize/2:]...)
	}
	e.last = append(e.last, r)
}

func (e *ends) all() records { return append(e.first, e.last[max(len(e.last)-sampleSize/2, 0):]...) }
