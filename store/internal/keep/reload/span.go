package reload

import (
	"cmp"
	"slices"
	"sort"

	"github.com/tally/tally/store/internal/cell"
)

// Moment is a minute, as the number YYYYMMDDHHMM.
type Moment int64

// endOfDay is the HHMM that follows every minute of a day.
const endOfDay = 9999

// Day returns the moment's day.
func (m Moment) Day() cell.Day { return cell.Day(m / 10000) }

// Span is when some rows happened. First and Last are 0 if none has a date.
type Span struct {
	First, Last Moment
	// Undated counts those that have none.
	Undated int64
}

// Days returns the span's first and last day.
func (s Span) Days() cell.Span { return cell.Span{First: s.First.Day(), Last: s.Last.Day()} }

// WholeDays returns the span from the start of its first day to the end of its last.
func (s Span) WholeDays() Span {
	if s.First != 0 {
		s.First, s.Last = Moment(s.First.Day())*10000, Moment(s.Last.Day())*10000+endOfDay
	}
	return s
}

func (s *Span) add(r *Row) {
	if r.Day == 0 {
		s.Undated++
		return
	}
	first, last := r.during()
	s.First, s.Last = min(cmp.Or(s.First, first), first), max(s.Last, last)
}

// Joined returns the least span that holds both.
func (s Span) Joined(t Span) Span {
	return Span{min(cmp.Or(s.First, t.First), cmp.Or(t.First, s.First)), max(s.Last, t.Last), max(s.Undated, t.Undated)}
}

// cover is the time that some files cover between them.
type cover struct {
	// spans are in order, and do not meet.
	spans   []Span
	undated bool
	// slack is how many seconds a row may lie outside them.
	slack int32
}

func newCover(slack int32, versions ...*Version) cover {
	c := cover{slack: slack}
	for _, v := range slices.SortedFunc(slices.Values(versions), func(a, b *Version) int { return cmp.Compare(a.First, b.First) }) {
		c.undated = c.undated || v.Undated > 0
		if last := len(c.spans) - 1; last >= 0 && v.First <= c.spans[last].Last {
			c.spans[last].Last = max(c.spans[last].Last, v.Last)
		} else if v.First != 0 {
			c.spans = append(c.spans, v.Span)
		}
	}
	return c
}

func (c cover) meets(first, last Moment) bool {
	i := sort.Search(len(c.spans), func(i int) bool { return c.spans[i].Last >= first })
	return i < len(c.spans) && c.spans[i].First <= last
}

func (c cover) hasDay(day cell.Day) bool {
	return day == 0 && c.undated || c.meets(Moment(day)*10000, Moment(day)*10000+endOfDay)
}

func (c cover) has(r *Row) bool {
	if r.Day == 0 {
		return c.undated
	}
	if c.slack == 0 {
		return c.meets(r.during())
	}
	early, late := *r, *r
	early.Second, late.Second = max(r.Second-c.slack, 0), r.Second+c.slack
	first, _ := early.during()
	_, last := late.during()
	return c.meets(first, last)
}
