package overlap

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// sampleSize bounds the records of each side that are weighed.
const sampleSize = 100_000

// compareWith sets the file's records from a position on against a family's rows, on the days
// that counts has. Of a large file or family it takes a few days, the first and last among them.
func (c *fileCase) compareWith(f *family, from int64, counts map[cell.Day]int) (comparison, error) {
	var ourSample, theirSample sample
	for _, span := range spansToCompare(f.loads, counts) {
		if err := c.readBoth(from, idsOf(f.loads), span, ourSample.add, theirSample.add); err != nil {
			return comparison{}, err
		}
	}
	ours, theirs := ourSample.all(), theirSample.all()
	both := compare(ours, theirs, f.kin, c.file.Staged.IsAccessLog)
	both.sampled = max(len(ours), len(theirs)) >= sampleSize
	return both, nil
}

// readBoth passes on what a span holds: the file's records from a position on, and the rows of some loads.
func (c *fileCase) readBoth(from int64, loads []int64, span cell.Span, ours, theirs func(stage.Record)) error {
	if err := c.file.Staged.Records(from, span, ours); err != nil {
		return err
	}
	return c.ledger.Records(loads, span, func(r stage.Record) bool {
		theirs(r)
		return true
	})
}

// spansToCompare picks from the days that some loads may have in common with a file, given its records a day.
func spansToCompare(loads []*Print, counts map[cell.Day]int) []cell.Span {
	var theirSpan cell.Span
	var largest int64
	for _, p := range loads {
		theirSpan.Add(p.Span.First)
		theirSpan.Add(p.Span.Last)
		largest = max(largest, p.Records)
	}
	var days []cell.Day
	size := 0
	for day, count := range counts {
		if theirSpan.Holds(day) || day == 0 {
			days = append(days, day)
			size += count
		}
	}
	if days == nil {
		return nil
	}
	slices.Sort(days)
	if size > sampleSize || largest > 5*sampleSize {
		return someDays(days)
	}
	return []cell.Span{spanOf(days)}
}

func someDays(days []cell.Day) (spans []cell.Span) {
	const most = 5
	for i := range most {
		spans = append(spans, oneDay(days[i*(len(days)-1)/(most-1)]))
	}
	return slices.Compact(spans)
}

// sample keeps the first and the last of the records that it is given, sampleSize in all.
type sample struct{ first, last records }

func (s *sample) add(r stage.Record) {
	if len(s.first) < sampleSize/2 {
		s.first = append(s.first, r)
		return
	}
	if len(s.last) == sampleSize {
		s.last = append(s.last[:0], s.last[sampleSize/2:]...)
	}
	s.last = append(s.last, r)
}

func (s *sample) all() records { return append(s.first, s.last[max(len(s.last)-sampleSize/2, 0):]...) }

func oneDay(day cell.Day) cell.Span { return cell.Span{First: day, Last: day} }

// spanOf returns the span of some days that are in order.
func spanOf(days []cell.Day) cell.Span { return cell.Span{First: days[0], Last: days[len(days)-1]} }
