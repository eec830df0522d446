package match

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/tally/tally/store/internal/cell"
)

// Moment is a minute, as the number YYYYMMDDHHMM.
type Moment int64

// StartOfTime comes before every other moment, and EndOfTime after.
const (
	StartOfTime Moment = 1_01_01_0000
	EndOfTime   Moment = 9999_12_31_9999
)

// startOf returns a day's first minute.
func startOf(day cell.Day) Moment { return Moment(day) * 10000 }

// EndOf returns a moment that comes after every minute of a day, but still has that Day. Its HHMM is 9999.
func EndOf(day cell.Day) Moment { return startOf(day) + 9999 }

// Day returns the moment's day.
func (m Moment) Day() cell.Day { return cell.Day(m / 10000) }

// AddDays returns the day that is some days after another. At the ends of the calendar it returns that day itself.
func AddDays(day cell.Day, days int) cell.Day {
	t := time.Date(int(day/10000), time.Month(day/100%100), int(day%100)+days, 0, 0, 0, 0, time.UTC)
	return cmp.Or(cell.ISODay(t.AppendFormat(nil, time.DateOnly)), day)
}

// Span is when some rows happened. First and Last are 0 if none has a date.
type Span struct {
	First, Last Moment
	// Undated counts those that have none.
	Undated int64
}

// HasDates reports whether any of the rows has a date.
func (s Span) HasDates() bool { return s.Last != 0 }

// Days returns the span's first and last day.
func (s Span) Days() cell.Span { return cell.Span{First: s.First.Day(), Last: s.Last.Day()} }

// IsOneDay reports whether the span starts and ends on the same day.
func (s Span) IsOneDay() bool { return s.First.Day() == s.Last.Day() }

// WholeDays returns the span from the start of its first day to the end of its last.
func (s Span) WholeDays() Span {
	if s.HasDates() {
		s.First = startOf(s.First.Day())
		s.Last = EndOf(s.Last.Day())
	}
	return s
}

// Add widens the span to hold a row.
func (s *Span) Add(r *Row) {
	if r.Day == 0 {
		s.Undated++
		return
	}
	*s = s.Joined(r.Span())
}

// Joined returns the least span that holds both.
func (s Span) Joined(other Span) Span {
	if s.First == 0 || (other.First != 0 && other.First < s.First) {
		s.First = other.First
	}
	s.Last = max(s.Last, other.Last)
	s.Undated = max(s.Undated, other.Undated)
	return s
}

// Widened returns the span's whole days, with some more on each side.
func (s Span) Widened(days int) Span {
	if s.HasDates() {
		s.First = startOf(AddDays(s.First.Day(), -days))
		s.Last = EndOf(AddDays(s.Last.Day(), days))
	}
	return s
}

// Cover is the time that some spans cover between them.
type Cover struct {
	// spans are in order, and do not meet.
	spans   []Span
	undated bool
}

// NewCover returns the cover of some spans.
func NewCover(spans ...Span) (c Cover) {
	byStart := func(a, b Span) int { return cmp.Compare(a.First, b.First) }
	for _, span := range slices.SortedFunc(slices.Values(spans), byStart) {
		c.undated = c.undated || span.Undated > 0
		last := len(c.spans) - 1
		switch {
		case last >= 0 && span.First <= c.spans[last].Last:
			c.spans[last].Last = max(c.spans[last].Last, span.Last)
		case span.HasDates():
			c.spans = append(c.spans, span)
		}
	}
	return c
}

func (c Cover) meets(first, last Moment) bool {
	i := sort.Search(len(c.spans), func(i int) bool { return c.spans[i].Last >= first })
	return i < len(c.spans) && c.spans[i].First <= last
}

// HasDay reports whether the cover has any part of a day. Undated rows have the day 0.
func (c Cover) HasDay(day cell.Day) bool {
	if day == 0 {
		return c.undated
	}
	return c.meets(startOf(day), EndOf(day))
}

// Has reports whether a row may have happened within the cover.
func (c Cover) Has(r *Row) bool {
	if r.Day == 0 {
		return c.undated
	}
	span := r.Span()
	return c.meets(span.First, span.Last)
}
