package notation

import (
	"bytes"
	"errors"
	"fmt"
	"unicode"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
)

// These report a cell that would be a date if its day and month were in the other order.
var (
	ErrNotDayFirst   = errors.New("is not a date with the day first")
	ErrNotMonthFirst = errors.New("is not a date with the month first")
)

// Dates reads the dates of one column. The column as a whole decides what 01/02/2026 means.
type Dates struct {
	Doubt
	// From1904 is set for a workbook that counts its days from 1904.
	From1904 bool
	// days remembers the day of each text that stood before a time, or alone.
	days cell.Memo[cell.Day]
}

// Read returns the date in a trimmed cell, with its time if it has one. Of "start - end" it returns the start. A cell
// that IsMissing gives the zero Moment. A cell on NoLine proves nothing about the column.
func (c *Dates) Read(line int, b []byte) (Moment, error) {
	if day := cell.ISODay(b); day != 0 {
		return Moment{Day: day}, nil
	}
	if IsMissing(b) {
		return Moment{}, nil
	}
	// An access log that was split into columns keeps a bracket or two.
	m, err := c.readCommonForm(line, bytes.Trim(b, "[]"))
	if err == nil {
		return m, nil
	}
	if rewritten, ok := rewriteRareForm(b); ok {
		return c.readCommonForm(line, rewritten)
	}
	if day := c.dayBeforeUnknownWords(line, b); day != 0 {
		return Moment{Day: day, HasUnknownWords: true}, nil
	}
	return Moment{}, err
}

// dayBeforeUnknownWords returns the day of a cell such as "2026-03-01 2:30 xyz" or "2026-03-01 xyz 2:30", or 0.
func (c *Dates) dayBeforeUnknownWords(line int, b []byte) cell.Day {
	before, after, clock, _ := cutClock(b)
	if !clock.HasClock || bytes.ContainsFunc(after, unicode.IsDigit) {
		return 0
	}
	date := bytes.TrimRightFunc(before, func(r rune) bool { return !unicode.IsDigit(r) })
	return c.chooseDay(line, b, readWrittenDate(date, nil))
}

// readCommonForm reads a date that is one number, or a day, month and year with or without a time.
func (c *Dates) readCommonForm(line int, b []byte) (Moment, error) {
	before, after, clock, ok := cutClock(b)
	if !ok {
		return Moment{}, notADate(b, writtenDate{})
	}
	m := clock.Moment
	if !m.HasClock {
		if numeric := readNumericDate(b, c.From1904); numeric.Day != 0 {
			return numeric, nil
		}
	}
	// In "Mar 1 10:00 2026", what stands before the time does not tell the day.
	isAllBefore := len(after) == 0
	if day, known := c.days.Get(before); known && isAllBefore {
		m.Day = day
		return m, nil
	}
	written := readWrittenDate(before, after)
	m.Day = c.chooseDay(line, b, written)
	if m.Day == 0 {
		return Moment{}, notADate(b, written)
	}
	if isAllBefore {
		c.days.Put(before, m.Day)
	}
	return m, nil
}

// chooseDay returns the day that a written date means in this column, or 0.
func (c *Dates) chooseDay(line int, b []byte, written writtenDate) cell.Day {
	reading := DayFirst
	switch {
	case written.order == dotted && c.Fixed == MonthFirst:
		reading = MonthFirst
	case written.order == ambiguous:
		possible := readings{
			first:    written.dayFirst != 0,
			second:   written.monthFirst != 0,
			areEqual: written.dayFirst == written.monthFirst,
		}
		reading = c.choose(line, b, possible, DayFirst)
	}
	switch reading {
	case DayFirst:
		return written.dayFirst
	case MonthFirst:
		return written.monthFirst
	}
	return 0
}

// notADate returns the error for a cell that has no day in its column's reading.
func notADate(b []byte, written writtenDate) error {
	switch {
	case written.monthFirst != 0:
		return fmt.Errorf("%s %w", cell.Quote(b), ErrNotDayFirst)
	case written.dayFirst != 0:
		return fmt.Errorf("%s %w", cell.Quote(b), ErrNotMonthFirst)
	}
	return fmt.Errorf("%s is not a date", cell.Quote(b))
}

var (
	// compactISO matches 20260301T101500Z.
	compactISO = lazyregexp.New(`^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)?(.*)$`)
	// zonePlace matches the end of "10:15 Europe/Paris". Like CET, that gives no offset.
	zonePlace = lazyregexp.New(`[ \[][A-Z][a-z]{3,}/[A-Z][\w/-]+]?$`)
)

// rewriteRareForm returns a cell as readCommonForm can read it, if it is in one of the rarer forms.
func rewriteRareForm(b []byte) ([]byte, bool) {
	if parts := compactISO().FindSubmatch(b); parts != nil {
		date := bytes.Join(parts[1:4], []byte("-"))
		hour, minute, second, zone := parts[4], parts[5], parts[6], parts[7]
		return fmt.Appendf(nil, "%s %s:%s:%02s%s", date, hour, minute, second, zone), true
	}
	if place := zonePlace().FindIndex(b); place != nil {
		return b[:place[0]], true
	}
	return startOfRange(b)
}

// maxRangeBytes is the longest "start - end". Judging the end reads it as a date in turn, so without a limit a cell of
// many dashes would take time out of all proportion.
const maxRangeBytes = 99

// startOfRange returns the start of "start - end", where the end is a date or a time.
func startOfRange(b []byte) ([]byte, bool) {
	if len(b) > maxRangeBytes {
		return nil, false
	}
	for _, dash := range [...]string{" - ", " – ", " ~ "} {
		start, end, ok := bytes.Cut(b, []byte(dash))
		if !ok {
			continue
		}
		if ReadClock(end).HasClock || IsPlainDate(end) {
			return start, true
		}
	}
	return nil, false
}

// GuessDate reads a trimmed cell by itself, with the day first if either order would do. It returns the zero Moment for
// a cell that is no date.
func GuessDate(b []byte) Moment {
	m, _ := new(Dates).Read(anyLine, b)
	return m
}

// These are the days that LooksLikeDate believes.
const (
	// A spreadsheet puts a bare time or duration on a day in 1899, 1900 or 1904.
	firstLikelyDate cell.Day = 1905_01_01
	// Nearly any number of five digits is a spreadsheet's date, so a number counts only if it falls in our own times.
	firstLikelyNumber cell.Day = 1990_01_01
	lastLikelyNumber  cell.Day = 2099_12_31
)

// LooksLikeDate reports whether a trimmed cell is likely to be a date, in either order.
func LooksLikeDate(b []byte) bool {
	m := GuessDate(b)
	// A remark may start with a date and a time.
	if m.HasUnknownWords {
		return false
	}
	day := m.Day
	if day >= firstLikelyNumber && day <= lastLikelyNumber {
		return true
	}
	return day >= firstLikelyDate && !LooksLikeNumber(b)
}

// IsPlainDate reports whether a trimmed cell LooksLikeDate, and could not just as well be a number.
func IsPlainDate(b []byte) bool { return !LooksLikeNumber(b) && LooksLikeDate(b) }
