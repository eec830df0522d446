package cell

import (
	"bytes"
	"fmt"
	"strconv"
	"time"

	"github.com/tally/tally/store/internal/language"
)

// Dates reads the dates of one column, which as a whole decides 01/02/2026.
type Dates struct {
	Doubt
	// From1904 is set for a workbook that counts its days from 1904.
	From1904 bool
}

// Read returns the value of a trimmed cell. An unknown date is the zero Moment.
func (c *Dates) Read(line int, b []byte) (Moment, error) {
	if day := ISODay(b); day != 0 {
		return Moment{Day: day}, nil
	}
	if IsMissing(b) {
		return Moment{}, nil
	}
	if m := numericDate(b, c.From1904); m.Day != 0 {
		return m, nil
	}
	w := parseWritten(b, language.AnyCalendar)
	day := w.dayFirst
	switch {
	case w.order == dotted && c.Fixed == MonthFirst:
		day = w.monthFirst
	case w.order == ambiguous:
		switch c.choose(line, b, w.dayFirst != 0, w.monthFirst != 0, w.dayFirst == w.monthFirst, DayFirst) {
		case MonthFirst:
			day = w.monthFirst
		case Undecided:
			day = 0
		}
	}
	switch {
	case day != 0:
		return Moment{day, w.second}, nil
	case c.Fixed == Undecided && w.monthFirst != 0:
		return Moment{}, fmt.Errorf("%s is not a date, unless the month comes first: --date-order mdy says so", Quote(b))
	case c.Fixed != Undecided && w.dayFirst+w.monthFirst != 0:
		return Moment{}, fmt.Errorf("%s is not a date in the order that --date-order gave", Quote(b))
	}
	return Moment{}, fmt.Errorf("%s is not a date", Quote(b))
}

// LooksLikeDate reports whether a trimmed cell is a date in some reading.
func LooksLikeDate(b []byte) bool {
	m, _ := new(Dates).Read(1, b)
	return m.Day != 0
}

// IsPlainDate is LooksLikeDate without the numbers that only might be dates, such as serials.
func IsPlainDate(b []byte) bool {
	return LooksLikeDate(b) && (!LooksLikeNumber(b) || len(b) == len("20060102") && !bytes.ContainsAny(b, ".,"))
}

// numericDate reads a date that is one number. The count of its digits tells
// the kinds apart.
func numericDate(b []byte, from1904 bool) Moment {
	whole, fraction := b, []byte("0")
	if i := bytes.IndexAny(b, ".,"); i >= 0 {
		whole, fraction = b[:i], b[i+1:]
	}
	n, isNumber := Digits(whole)
	if !isNumber || whole[0] == '0' || len(bytes.TrimLeft(fraction, "0123456789")) > 0 {
		return Moment{}
	}
	switch len(whole) {
	case 5:
		days, _ := strconv.ParseFloat(string(whole)+"."+string(fraction), 64)
		return momentOf(SerialTime(days, from1904))
	case 8:
		if year := int(n / 10000); year >= 1900 && year < 2200 {
			return Moment{Day: newDay(year, int(n/100%100), int(n%100))}
		}
	case 9, 10:
		return momentOf(time.Unix(n, 0).UTC())
	case 13:
		return momentOf(time.UnixMilli(n).UTC())
	case 14:
		if t, err := time.Parse("20060102150405", string(whole)); err == nil {
			return momentOf(t)
		}
	case 16:
		return momentOf(time.UnixMicro(n).UTC())
	}
	return Moment{}
}
