package notation

import (
	"bytes"
	"fmt"
	"time"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

var timeUnits = map[time.Duration]language.List{
	time.Millisecond: language.About("milliseconds"),
	time.Second:      language.About("seconds"),
	time.Minute:      language.About("minutes"),
	time.Hour:        language.About("hours"),
}

// TimeUnitNamed returns the unit of time that has a symbol or name, in any case and language, or 0.
func TimeUnitNamed(name string) time.Duration {
	for unit, names := range timeUnits {
		if names.Has(name) {
			return unit
		}
	}
	return 0
}

// timeUnitInCell also knows the m of "1h 5m", which in a header would be a metre.
func timeUnitInCell(name string) time.Duration {
	if language.Fold(name) == "m" {
		return time.Minute
	}
	return TimeUnitNamed(name)
}

// Durations reads the durations of one column.
type Durations struct {
	Numbers
	units cell.Memo[time.Duration]
}

// Read returns a trimmed cell in seconds, rounded. The cell is MM:SS, H:MM:SS, such as "1h 5m" or PT1H5M, or a bare
// number of the column's unit. If that unit is an hour, a cell with one colon is H:MM. See Numbers.Read for typed.
func (c *Durations) Read(b []byte, typed bool, unit time.Duration) (int64, error) {
	sum, ok := c.sumParts(b, typed, unit)
	if !ok {
		return 0, fmt.Errorf("%s is not a duration", cell.Quote(b))
	}
	return int64(sum.Round(time.Second) / time.Second), nil
}

// base is how many minutes an hour has, and how many seconds a minute.
const base = 60

// sumParts adds up the numbers in a cell. Each is in the unit that is named after it, or else in the next smaller unit
// than the number before it.
func (c *Durations) sumParts(b []byte, typed bool, columnUnit time.Duration) (sum time.Duration, ok bool) {
	colons := bytes.Count(b, []byte(":"))
	if len(b) == 0 || colons > 2 {
		return 0, false
	}
	unit := firstUnit(colons, columnUnit)
	// ISO 8601 starts a duration with PT.
	rest := bytes.TrimPrefix(b, []byte("PT"))
	for len(rest) > 0 {
		isFirst := len(rest) == len(b)
		var number, name []byte
		number, name, rest = cutDurationPart(rest)
		d, err := c.Numbers.Read(NoLine, number, typed)
		if err != nil {
			return 0, false
		}
		unit = c.unitOfPart(name, unit, colons > 0)
		part, ok := durationOf(d, unit)
		if !ok {
			return 0, false
		}
		// 75:00 is a duration, and 1:75 is not.
		if colons > 0 && !isFirst && d.Floor() >= base {
			return 0, false
		}
		sum += part
		unit /= base
	}
	return sum, true
}

// unitOfPart returns the unit of a number that a name may follow, or 0 if that name is no unit. byPosition is the unit
// that the number has by its place in the cell. Colons settle the units, so the min of "25:30 min" changes nothing.
func (c *Durations) unitOfPart(name []byte, byPosition time.Duration, hasColons bool) time.Duration {
	if len(name) == 0 {
		return byPosition
	}
	named := c.units.Of(name, timeUnitInCell)
	if named != 0 && hasColons {
		return byPosition
	}
	return named
}

// firstUnit returns the unit of the first number in a cell that has so many colons.
func firstUnit(colons int, columnUnit time.Duration) time.Duration {
	switch colons {
	case 2:
		return time.Hour
	case 1:
		return max(columnUnit, time.Minute)
	}
	return columnUnit
}

// cutDurationPart takes a number from the start of b, with the colon or the unit's name that follows it.
func cutDurationPart(b []byte) (number, name, rest []byte) {
	end := bytes.IndexFunc(b, func(r rune) bool { return r == ':' || unicode.IsLetter(r) })
	if end < 0 {
		return b, nil, nil
	}
	rest = bytes.TrimLeftFunc(b[end:], unicode.IsLetter)
	name = b[end : len(b)-len(rest)]
	return cell.Trim(b[:end]), name, bytes.TrimLeft(rest, ":. ")
}

// maxDuration is the most that one number of a duration may come to. No workout is longer.
const maxDuration = 1000 * time.Hour

// durationOf returns a number of some unit. It fails if there is no unit, or the result is negative or too long.
func durationOf(d cell.Decimal, unit time.Duration) (time.Duration, bool) {
	length := d.Float() * float64(unit)
	if unit <= 0 || length < 0 || length > float64(maxDuration) {
		return 0, false
	}
	return time.Duration(length), true
}

// LooksLikeDuration reports whether a trimmed cell is a duration, if a bare number counts seconds.
func LooksLikeDuration(b []byte) bool {
	_, err := new(Durations).Read(b, false, time.Second)
	return err == nil
}
