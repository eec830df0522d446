package cell

import (
	"bytes"
	"fmt"
	"time"
	"unicode"

	"github.com/tally/tally/store/internal/language"
)

// maxDuration is the longest workout.
const maxDuration = 1000 * time.Hour

var timeUnits = map[time.Duration]language.List{
	time.Millisecond: language.About("milliseconds"),
	time.Second:      language.About("seconds"),
	time.Minute:      language.About("minutes"),
	time.Hour:        language.About("hours"),
}

// ParseTimeUnit reads the symbol or name of a unit of time, in any case and language, or returns 0.
func ParseTimeUnit(text string) time.Duration {
	for unit, names := range timeUnits {
		if names.Has(text) {
			return unit
		}
	}
	return 0
}

// Durations reads the durations of one column.
type Durations struct {
	Numbers
	units Memo[time.Duration]
}

// Read returns a trimmed cell in seconds, rounded. The cell is a number of some unit, MM:SS, H:MM:SS or
// such as "1h 5m". Where the unit is an hour, a cell with one colon is H:MM.
func (c *Durations) Read(b []byte, typed bool, unit time.Duration) (int64, error) {
	var sum time.Duration
	ok, colons := len(b) > 0, bytes.Count(b, []byte(":"))
	switch {
	case colons > 2:
		ok = false
	case colons == 2:
		unit = time.Hour
	case colons == 1:
		unit = max(unit, time.Minute)
	}
	for rest := bytes.TrimPrefix(b, []byte("PT")); ok && len(rest) > 0; unit /= 60 {
		isFirst := len(rest) == len(b)
		var number, name []byte
		number, name, rest = cutPart(rest)
		if len(name) > 0 && colons == 0 {
			unit = c.units.Of(name, unitInCell)
		}
		d, err := c.Numbers.Read(0, number, typed)
		part := d.Float() * float64(unit)
		ok = err == nil && unit > 0 && part >= 0 && part <= float64(maxDuration) && (colons == 0 || isFirst || d.Floor() < 60)
		ok = ok && (len(name) == 0 || c.units.Of(name, unitInCell) > 0)
		sum += time.Duration(part)
	}
	if !ok {
		return 0, fmt.Errorf("%s is not a duration", Quote(b))
	}
	return int64(sum.Round(time.Second) / time.Second), nil
}

// cutPart takes a number from the start of b, with the colon or the word that follows it.
func cutPart(b []byte) (number, name, rest []byte) {
	end := bytes.IndexFunc(b, func(r rune) bool { return r == ':' || unicode.IsLetter(r) })
	if end < 0 {
		return b, nil, nil
	}
	rest = bytes.TrimLeftFunc(b[end:], unicode.IsLetter)
	return Trim(b[:end]), b[end : len(b)-len(rest)], bytes.TrimLeft(rest, ":. ")
}

// unitInCell also knows the m of "1h 5m", which in a header would be a metre.
func unitInCell(name string) time.Duration {
	if language.Fold(name) == "m" {
		return time.Minute
	}
	return ParseTimeUnit(name)
}

// LooksLikeDuration reports whether a trimmed cell is a duration in some reading.
func LooksLikeDuration(b []byte) bool {
	_, err := new(Durations).Read(b, false, time.Second)
	return err == nil
}
