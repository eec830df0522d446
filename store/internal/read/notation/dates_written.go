package notation

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

// writtenDate is a date that has a day, a month and a year, in its two readings. A reading that gives no day is 0.
type writtenDate struct {
	order dateOrder
	// dayFirst also holds the one reading of a date whose order is certain.
	dayFirst, monthFirst cell.Day
}

// dateOrder says how much a date shows about which of its numbers is the day.
type dateOrder uint8

const (
	// certain is the order of a date that starts with the year, or names its month.
	certain dateOrder = iota
	// dotted is that of 01.02.2026, which has the day first unless a flag says otherwise.
	dotted
	// ambiguous is that of 01/02/2026, which the rest of its column must decide.
	ambiguous
)

// readWrittenDate reads the date in what stands before and after a cell's time.
func readWrittenDate(before, after []byte) writtenDate {
	var parts dateParts
	if !parts.scan(before) || !parts.scan(after) {
		return writtenDate{}
	}
	first, second, third := parts.numbers[0], parts.numbers[1], parts.numbers[2]
	startsWithYear := first.width == yearWidth
	namesMonth := parts.month != 0 && parts.count == 2
	isAllNumbers := parts.month == 0 && parts.count == 3
	switch {
	case namesMonth && startsWithYear:
		return writtenDate{order: certain, dayFirst: cell.NewDay(first.value, parts.month, second.value)}
	case namesMonth:
		return writtenDate{order: certain, dayFirst: cell.NewDay(second.year(), parts.month, first.value)}
	case !isAllNumbers:
		return writtenDate{}
	case startsWithYear:
		return writtenDate{order: certain, dayFirst: cell.NewDay(first.value, second.value, third.value)}
	}
	date := writtenDate{
		order:      ambiguous,
		dayFirst:   cell.NewDay(third.year(), second.value, first.value),
		monthFirst: cell.NewDay(third.year(), first.value, second.value),
	}
	if bytes.Count(before, []byte(".")) >= 2 {
		date.order = dotted
	}
	return date
}

// dateNumber is a number in a date, and how many digits it is written with.
type dateNumber struct{ value, width int }

const yearWidth = len("2026")

// pivotYear is the first year of two digits that is in the 1900s. POSIX and package time have the same rule.
const pivotYear = 69

// year returns the number as a year in full.
func (n dateNumber) year() int {
	if n.width != len("26") {
		return n.value
	}
	if n.value < pivotYear {
		return 2000 + n.value
	}
	return 1900 + n.value
}

// dateParts collects the numbers and the month's name of a date.
type dateParts struct {
	// numbers holds the first count numbers, in the order in which they are written.
	numbers [3]dateNumber
	count   int
	// month is the month that a word names, or 0.
	month int
	// mayBeWeekday is set if that word can also be a weekday, so that a later word may still name the month.
	mayBeWeekday bool
}

// scan adds the parts in b, and reports whether b holds nothing but those and separators.
func (p *dateParts) scan(b []byte) bool {
	for len(b) > 0 {
		r, size := utf8.DecodeRune(b)
		var ok bool
		switch {
		case cell.IsDigit(b[0]):
			b, ok = p.takeNumber(b)
		case unicode.IsLetter(r):
			b, ok = p.takeWord(b)
		default:
			ok = unicode.IsSpace(r) || strings.ContainsRune("-/.,", r)
			b = b[size:]
		}
		if !ok {
			return false
		}
	}
	return true
}

// takeNumber takes the number at the start of b, and reports whether it has a place in the date.
func (p *dateParts) takeNumber(b []byte) (rest []byte, ok bool) {
	value, width := leadingNumber(b)
	if p.count == len(p.numbers) || width > yearWidth {
		return nil, false
	}
	p.numbers[p.count] = dateNumber{value: value, width: width}
	p.count++
	return b[width:], true
}

// takeWord takes the word at the start of b, and reports whether it has a place in the date.
func (p *dateParts) takeWord(b []byte) (rest []byte, ok bool) {
	rest = bytes.TrimLeftFunc(b, unicode.IsLetter)
	word := language.InDate(string(b[:len(b)-len(rest)]))
	needsMonth := p.month == 0 || p.mayBeWeekday
	if needsMonth && word.Month != 0 {
		p.month = word.Month
		p.mayBeWeekday = word.Ignorable
		return rest, true
	}
	return rest, word.Ignorable
}
