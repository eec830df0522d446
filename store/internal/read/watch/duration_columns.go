package watch

import (
	"cmp"
	"slices"
	"time"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// durationPlace is one place where a record may have its duration. It has several columns if they are to be added up.
type durationPlace []*durationColumn

// newDurationPlace returns the place of an origin. Two or three columns of numbers are the parts of a duration, and any
// others are joined into one text. likelyMark is the decimal mark to go by if the durations prove none.
func newDurationPlace(
	table *columns.Table, origin columns.Origin, options Options, likelyMark notation.Reading,
) (place durationPlace) {
	add := func(origin columns.Origin, unit time.Duration) {
		c := &durationColumn{origin: origin, unit: unit, unitColumn: unitColumnOf(table, "duration", &origin)}
		c.durations.Likely = likelyMark
		place = append(place, c)
	}
	isText := func(column int) bool {
		return table.Values(column) != nil && !table.Mostly(column, notation.LooksLikeNumber)
	}
	count := len(origin.Columns)
	if count <= 1 || count > len(partUnits) || slices.ContainsFunc(origin.Columns, isText) {
		add(origin, cmp.Or(notation.TimeUnitNamed(origin.Note), options.DurationUnit, time.Second))
		return place
	}
	// A part whose header names no unit has the next smaller one than the part before it.
	unit := cmp.Or(options.DurationUnit, partUnits[len(partUnits)-count])
	for _, column := range origin.Columns {
		unit = cmp.Or(notation.TimeUnitNamed(table.UnitOrNote(column, IsTimeUnit)), unit)
		add(columns.Origin{Columns: []int{column}}, unit)
		unit /= minute
	}
	return place
}

// read returns a record's duration, which is 0 if it has none here, and the first cell of it that is not blank.
func (p durationPlace) read(r *record.Record) (seconds int64, text []byte, err error) {
	for _, column := range p {
		part, partText, err := column.read(r)
		if err != nil {
			return 0, partText, err
		}
		seconds += part
		if len(text) == 0 {
			text = partText
		}
	}
	return seconds, text, nil
}

// durationColumn holds a duration, or a part of one.
type durationColumn struct {
	origin    columns.Origin
	durations notation.Durations
	// unit is the header's, or else the flag's, or else the second.
	unit time.Duration
	// unitColumn overrides that in each record, or is -1.
	unitColumn int
	unitNames  cell.Memo[time.Duration]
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
