package watch

import (
	"cmp"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

var (
	// durationHeaders are in the order in which a record's durations are tried.
	durationHeaders = language.About("moving time", "timer time", "elapsed time")
	timeHeaders     = language.About("time")
)

// earliestStart parts durations from times of day. Few workouts start before three in the morning, and most last less
// than three hours.
const earliestStart = 3 * hour

// IsDuration reports whether a diary's column that is headed Time holds durations, and not the times of starts.
func IsDuration(table *columns.Table, column int) bool {
	date := table.Origin("date")
	startIsElsewhere := table.HasTimes(date) || table.Origin("time").Columns != nil
	headerHasUnit := notation.TimeUnitNamed(table.Note(column)) != 0
	if !date.IsGiven() || startIsElsewhere || headerHasUnit {
		return true
	}
	isNoClock := func(text []byte) bool {
		return notation.LooksLikeDuration(text) && !notation.ReadClock(text).HasClock
	}
	isTooEarly := func(text []byte) bool {
		return notation.LooksLikeDuration(text) && notation.ReadClock(text).Second < earliestStart
	}
	return slices.ContainsFunc(table.Values(column), isNoClock) || table.Mostly(column, isTooEarly)
}

// chooseDurations returns the unread columns of durations, in the order in which they are tried.
func chooseDurations(table *columns.Table) []int {
	chosen := table.Headed(durationHeaders)
	if plain := table.Headed(timeHeaders); plain != nil && IsDuration(table, plain[0]) {
		chosen = append(chosen, plain[0])
	}
	return chosen
}

// durationColumn is one place where a record may have its duration.
type durationColumn struct {
	origin    columns.Origin
	durations notation.Durations
	// unit is the header's, or else the flag's, or else the second.
	unit time.Duration
	// unitColumn overrides that in each record, or is -1.
	unitColumn int
	unitNames  cell.Memo[time.Duration]
}

func newDurationColumn(table *columns.Table, origin columns.Origin, options Options, mark notation.Reading) *durationColumn {
	c := &durationColumn{
		origin:     origin,
		unit:       cmp.Or(notation.TimeUnitNamed(origin.Note), options.DurationUnit, time.Second),
		unitColumn: unitColumnOf(table, "duration", &origin),
	}
	c.durations.Likely = mark
	return c
}

// read returns a record's duration, which is 0 if it has none here, and its cell.
func (c *durationColumn) read(r *record.Record) (seconds int64, text []byte, err error) {
	text, kind := c.origin.Value(r)
	if notation.IsMissing(text) || isNoDuration(text) {
		return 0, text, nil
	}
	unit := c.unit
	if c.unitColumn >= 0 {
		unit = cmp.Or(c.unitNames.Of(r.Cell(c.unitColumn), notation.TimeUnitNamed), unit)
	}
	seconds, err = c.durations.Read(text, kind == record.Number, unit)
	return seconds, text, err
}
