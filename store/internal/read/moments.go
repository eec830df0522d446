package read

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/watch"
	"github.com/tally/tally/store/internal/tables"
)

var utcWords, localWords = language.About("utc"), language.About("local")

// moments reads each row's day and time, and moves them into the right zone.
type moments struct {
	date, clock *columns.Origin
	dates       cell.Dates
	// zone is where a time in UTC is moved to. If movesAll is set, so is one with another offset.
	zone     *time.Location
	movesAll bool
	// isUTC is set if a time that names no zone is in UTC. isLocal is set if it is named as
	// local, and isFalse if it is so whatever zone it names.
	isUTC, isLocal, isFalse bool
	// inHours is set if the column of times may hold bare hours. hasTimes is set if midnight is a time, and no padding.
	inHours, hasTimes    bool
	sawTime, sawMidnight bool

	// moment is the latest row's. Rows in order of time repeat their date, which is then parsed once.
	moment   cell.Moment
	lastDate []byte
	last     cell.Moment
}

func newMoments(g *reading) *moments {
	t := g.table
	m := &moments{date: t.Origin("date"), clock: t.Origin("time"), zone: cmp.Or(g.Zone, time.Local), movesAll: g.Zone != nil, hasTimes: g.hasTimes}
	m.dates.Fixed, m.dates.From1904 = g.DateOrder, t.View.From1904
	for _, column := range slices.Concat(m.date.Columns, m.clock.Columns) {
		words := columns.Words(t.Header[column])
		m.isUTC = m.isUTC || slices.Contains(t.View.UTC, column) || slices.ContainsFunc(words, utcWords.Has)
		m.isLocal = m.isLocal || slices.ContainsFunc(words, localWords.Has)
		m.inHours = cell.ParseTimeUnit(t.Header[column]) == time.Hour
	}
	if g.target == tables.Diary {
		m.isUTC, m.isFalse = m.isUTC || watch.IsInUTC(t), watch.HasFalseZone(t)
	}
	return m
}

// inLog is for a server's log, where every time is one, and time_local may well be UTC.
func (m *moments) inLog() { m.hasTimes, m.isLocal = true, false }

func (m *moments) readDate(r *input.Record, _ *checked.Value) error {
	text := m.date.Text(r)
	if !bytes.Equal(text, m.lastDate) {
		moment, err := m.dates.Read(r.Line, text)
		if err != nil {
			return err
		}
		m.lastDate, m.last = append(m.lastDate[:0], text...), moment
	}
	m.moment = m.last
	return nil
}

// readTime follows readDate. It gives the row its day too, since the time may move that.
func (m *moments) readTime(r *input.Record, day, second *checked.Value) (err error) {
	at, written := m.moment, m.moment.Day
	if text := m.clock.Text(r); !cell.IsMissing(text) {
		at = cell.ReadClock(text)
		if !at.HasClock && m.inHours {
			at = cell.ReadHour(text)
		}
		if !at.HasClock {
			err = fmt.Errorf("%s is not a time of day", cell.Quote(text))
		}
	}
	// A timestamp beside the date gives only the time.
	isBeside := m.clock.Columns != nil && at.Day != 0
	at.Day = cmp.Or(at.Day, written)
	m.sawTime, m.sawMidnight = m.sawTime || at.Second != 0, m.sawMidnight || at.HasClock && at.Second == 0
	if at.HasClock && (m.hasTimes || at.Second != 0) {
		at = m.moved(at)
		if !m.clock.Flagged || m.clock.IsGiven() {
			second.N = int64(at.Second)
		}
	}
	if isBeside {
		at.Day = written
	}
	if at.Day != 0 {
		day.N = int64(at.Day)
	}
	return err
}

// moved returns a time as it is stored.
func (m *moments) moved(at cell.Moment) cell.Moment {
	isInstant := at.Day != 0 && (at.HasOffset || m.isUTC) && !m.isFalse
	if isInstant && (m.movesAll || at.Offset == 0 && !m.isLocal) {
		return at.In(m.zone)
	}
	return at
}
