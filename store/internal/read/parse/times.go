package parse

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/tables"
)

// times reads each record's day and time of day.
type times struct {
	date, clock *columns.Origin
	dates       notation.Dates
	zone        zoneRule
	// dayIndex is the place of the date among the fields.
	dayIndex int
	// hasBareHours is set if the column of times may hold such as 14.
	hasBareHours bool
	// isUnwanted is set by --set time=, which drops the time that stands in a date.
	isUnwanted bool
	// keepsMidnight is set if midnight is a time of day here, and does not just pad a date.
	keepsMidnight bool

	// sawTime is set once a time other than midnight has been read.
	sawTime, sawMidnight bool
	// latest is what the latest date said, and latestText is its cell. Records in order of time repeat their date,
	// which is then parsed once.
	latest     notation.Moment
	latestText []byte
}

func newTimes(table *columns.Table, fields []tables.Field, zone zoneRule, known *Known) *times {
	t := &times{
		date:          table.Origin("date"),
		clock:         table.Origin("time"),
		dates:         notation.Dates{Doubt: notation.Doubt{Fixed: known.dateOrder}, From1904: table.View.From1904},
		zone:          zone,
		dayIndex:      tables.IndexOf(fields, tables.When),
		keepsMidnight: known.hasTimes,
	}
	t.isUnwanted = t.clock.Flagged && !t.clock.IsGiven()
	if all := timeColumns(table); len(all) > 0 {
		t.hasBareHours = notation.TimeUnitNamed(table.Header[all[len(all)-1]]) == time.Hour
	}
	return t
}

// timeColumns returns the columns of a table's date, and then those of its time of day.
func timeColumns(table *columns.Table) []int {
	return slices.Concat(table.Origin("date").Columns, table.Origin("time").Columns)
}

// readDate is the step for the date. It leaves the value to readTime, since a time zone may move the day.
func (t *times) readDate(r *record.Record, _ *row, _ *checked.Value) error {
	text := t.date.Text(r)
	if bytes.Equal(text, t.latestText) {
		return nil
	}
	moment, err := t.dates.Read(r.Line, text)
	if err != nil {
		return err
	}
	t.latest = moment
	t.latestText = append(t.latestText[:0], text...)
	return nil
}

// readTime is the step for the time of day. It gives the row its day too, even if the time cannot be read.
func (t *times) readTime(r *record.Record, row *row, second *checked.Value) error {
	at, err := t.readClock(r)
	// A timestamp beside the date gives only the time.
	keepsWrittenDay := t.clock.Columns != nil && at.Day != 0
	if at.Day == 0 {
		at.Day = t.latest.Day
	}

	isMidnight := at.Second == 0
	if !isMidnight {
		t.sawTime = true
	} else if at.HasClock {
		t.sawMidnight = true
	}
	isPadding := isMidnight && !t.keepsMidnight
	if at.HasClock && !isPadding {
		at = t.zone.apply(at, r.HasLocalTime)
		if !t.isUnwanted {
			second.Number = int64(at.Second)
		}
	}

	if keepsWrittenDay {
		at.Day = t.latest.Day
	}
	if at.Day != 0 {
		row.values[t.dayIndex].Number = int64(at.Day)
	}
	return err
}

// readClock returns what a record's time says or, if it has none, what its date said.
func (t *times) readClock(r *record.Record) (notation.Moment, error) {
	text := t.clock.Text(r)
	if notation.IsMissing(text) {
		if t.latest.HasUnknownWords && !t.isUnwanted {
			return t.latest, unknownWords(t.latestText)
		}
		return t.latest, nil
	}
	at := notation.ReadClock(text)
	if !at.HasClock && t.hasBareHours {
		at = notation.ReadHour(text)
	}
	if at.HasUnknownWords {
		return at, unknownWords(text)
	}
	if !at.HasClock {
		return at, fmt.Errorf("%s is not a time of day", cell.Quote(text))
	}
	return at, nil
}

func unknownWords(text []byte) error {
	return fmt.Errorf("%s has words that tally does not know", cell.Quote(text))
}

// droppedMidnight reports whether midnight was taken for padding, although other records have times.
func (t *times) droppedMidnight() bool { return t.sawMidnight && !t.keepsMidnight && t.sawTime }
