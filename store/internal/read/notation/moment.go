package notation

import (
	"time"

	"github.com/tally/tally/store/internal/cell"
)

const (
	secondsInMinute = 60
	secondsInHour   = 60 * secondsInMinute
	secondsInDay    = 24 * secondsInHour
)

// Moment is what a cell says of a day and a time. Its zero value says nothing.
type Moment struct {
	// Day is 0 if the cell has no date.
	Day cell.Day
	// Second is the time of day, in seconds from midnight. It counts only if HasClock is set.
	Second int32
	// Offset is how many seconds the clock is ahead of UTC. It counts only if HasOffset is set.
	Offset              int32
	HasClock, HasOffset bool
	// HasUnknownWords is set in place of HasClock for a time beside words that may change it, as "in the evening" does.
	HasUnknownWords bool
}

// timeOfDay returns a Moment that has only a time.
func timeOfDay(hour, minute, second int) Moment {
	return Moment{Second: int32(hour*secondsInHour + minute*secondsInMinute + second), HasClock: true}
}

// momentOf returns the day and time that t shows, without its offset.
func momentOf(t time.Time) Moment {
	m := timeOfDay(t.Clock())
	year, month, day := t.Date()
	m.Day = cell.NewDay(year, int(month), day)
	return m
}

// In returns what the clocks of a zone show at a Moment that has a day and an offset. If that would leave the years
// that a Day can hold, it returns the Moment as it is.
func (m Moment) In(zone *time.Location) Moment {
	year, month, day := m.Day.Date()
	instant := time.Date(year, time.Month(month), day, 0, 0, int(m.Second-m.Offset), 0, time.UTC)
	moved := momentOf(instant.In(zone))
	if moved.Day == 0 {
		return m
	}
	return moved
}

// SerialTime converts a spreadsheet's count of days, to the nearest second. from1904 is set for a workbook that counts
// from that year, as old ones from a Mac do.
func SerialTime(days float64, from1904 bool) time.Time {
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	seconds := int64(days*secondsInDay + 0.5)
	return time.Unix(epoch.Unix()+seconds, 0).UTC()
}
