package cell

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"time"
)

// These report a date that would be one in the other order.
var (
	ErrNotDayFirst   = errors.New("is not a date with the day first")
	ErrNotMonthFirst = errors.New("is not a date with the month first")
)

// compactISO matches 20260301T101500Z, and zonePlace the end of "10:15 Europe/Paris", which like CET gives no offset.
var (
	compactISO = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)?(.*)$`)
	zonePlace  = regexp.MustCompile(`[ \[][A-Z][a-z]{3,}/[A-Z][\w/-]+]?$`)
)

// Dates reads the dates of one column, which as a whole decides 01/02/2026.
type Dates struct {
	Doubt
	// From1904 is set for a workbook that counts its days from 1904.
	From1904 bool
	// days remembers the day of what stands before a time.
	days Memo[Day]
}

// Read returns the value of a trimmed cell, or the start of a "start - end". An unknown date is the zero Moment.
func (c *Dates) Read(line int, b []byte) (Moment, error) {
	if day := ISODay(b); day != 0 || IsMissing(b) {
		return Moment{Day: day}, nil
	}
	// A log that was split into columns keeps a bracket or two.
	m, err := c.read(line, bytes.Trim(b, "[]"))
	if err == nil {
		return m, nil
	}
	if parts := compactISO.FindSubmatch(b); parts != nil {
		return c.read(line, fmt.Appendf(nil, "%s-%s-%s %s:%s:%02s%s", parts[1], parts[2], parts[3], parts[4], parts[5], parts[6], parts[7]))
	}
	if place := zonePlace.FindIndex(b); place != nil {
		return c.read(line, b[:place[0]])
	}
	for _, dash := range [...]string{" - ", " – ", " ~ "} {
		if start, end, ok := bytes.Cut(b, []byte(dash)); ok && len(b) < 100 && (ReadClock(end).HasClock || IsPlainDate(end)) {
			return c.read(line, start)
		}
	}
	return m, err
}

func (c *Dates) read(line int, b []byte) (Moment, error) {
	before, after, m, ok := cutClock(b)
	if !m.HasClock {
		if numeric := numericDate(b, c.From1904); numeric.Day != 0 {
			return numeric, nil
		}
	}
	if day, known := c.days.Get(before); known && len(after) == 0 {
		m.Day = day
		return m, nil
	}
	var w written
	if ok {
		w = parseWritten(before, after)
	}
	m.Day = w.dayFirst
	switch {
	case w.order == dotted && c.Fixed == MonthFirst:
		m.Day = w.monthFirst
	case w.order == ambiguous:
		reading := c.choose(line, b, w.dayFirst != 0, w.monthFirst != 0, w.dayFirst == w.monthFirst, DayFirst)
		m.Day = [...]Day{DayFirst: w.dayFirst, MonthFirst: w.monthFirst}[reading]
	}
	switch {
	case m.Day != 0 && len(after) == 0:
		c.days.Put(before, m.Day)
	case m.Day != 0:
	case w.monthFirst != 0:
		return Moment{}, fmt.Errorf("%s %w", Quote(b), ErrNotDayFirst)
	case w.dayFirst != 0:
		return Moment{}, fmt.Errorf("%s %w", Quote(b), ErrNotMonthFirst)
	default:
		return Moment{}, fmt.Errorf("%s is not a date", Quote(b))
	}
	return m, nil
}

// Glance returns a trimmed cell's date in some reading, or the zero Moment.
func Glance(b []byte) Moment {
	m, _ := new(Dates).Read(1, b)
	return m
}

// LooksLikeDate reports whether a trimmed cell is a date in some reading. A number is one only if it falls in our times.
func LooksLikeDate(b []byte) bool {
	day := Glance(b).Day
	return day > 1990_00_00 && day < 2100_00_00 || day > 1905_00_00 && !LooksLikeNumber(b)
}

// IsPlainDate is LooksLikeDate without the numbers.
func IsPlainDate(b []byte) bool { return !LooksLikeNumber(b) && LooksLikeDate(b) }

// numericDate reads a date that is one number. The count of its digits tells the kinds apart.
func numericDate(b []byte, from1904 bool) Moment {
	fraction := bytes.TrimLeft(b, digits)
	whole := b[:len(b)-len(fraction)]
	const nanoDigits, microDigits = 19, 16
	if len(whole) == nanoDigits {
		whole = whole[:microDigits]
	}
	n, isNumber := Digits(whole)
	if !isNumber || whole[0] == '0' || len(fraction) > 0 && (fraction[0] != '.' && fraction[0] != ',' || len(bytes.TrimLeft(fraction[1:], digits)) > 0) {
		return Moment{}
	}
	var unix time.Time
	switch len(whole) {
	case 5:
		days := Decimal{Digits: n}
		if len(fraction) > 0 {
			days, _ = ParseDecimal(b, fraction[0])
		}
		m := momentOf(SerialTime(days.Float(), from1904))
		m.HasClock = len(fraction) > 0
		return m
	case 8:
		if year := int(n / 10000); year >= 1900 && year < 2200 {
			return Moment{Day: newDay(year, int(n/100%100), int(n%100))}
		}
		return Moment{}
	case 14:
		if t, err := time.Parse("20060102150405", string(whole)); err == nil {
			return momentOf(t)
		}
		return Moment{}
	case 9, 10:
		unix = time.Unix(n, 0)
	case 13:
		unix = time.UnixMilli(n)
	case microDigits:
		unix = time.UnixMicro(n)
	default:
		return Moment{}
	}
	m := momentOf(unix.UTC())
	m.HasOffset = true
	return m
}
