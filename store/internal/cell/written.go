package cell

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tally/tally/store/internal/language"
)

// order says how much a written date shows about which number is the day.
type order uint8

const (
	certain   order = iota // the year leads, or the month is named
	dotted                 // D.M.Y, unless a flag says otherwise
	ambiguous              // 01/02/2026
)

// written is a date in its two readings. A reading that is no day is 0.
type written struct {
	order                order
	dayFirst, monthFirst Day
}

// parseWritten reads what stands before and after a date's time.
func parseWritten(date, after []byte) written {
	var p dateParts
	if !p.scan(date) || !p.scan(after) {
		return written{}
	}
	var w written
	n, width := p.numbers, p.widths
	switch {
	case p.month != 0 && p.count == 2 && width[0] == 4:
		w.dayFirst = newDay(n[0], p.month, n[1])
	case p.month != 0 && p.count == 2:
		w.dayFirst = newDay(fullYear(n[1], width[1]), p.month, n[0])
	case p.month != 0 || p.count != 3:
	case width[0] == 4:
		w.dayFirst = newDay(n[0], n[1], n[2])
	default:
		year := fullYear(n[2], width[2])
		w.order = ambiguous
		w.dayFirst, w.monthFirst = newDay(year, n[1], n[0]), newDay(year, n[0], n[1])
		if bytes.Count(date, []byte(".")) >= 2 {
			w.order = dotted
		}
	}
	return w
}

func fullYear(n, width int) int {
	switch {
	case width == 2 && n < 69:
		return 2000 + n
	case width == 2:
		return 1900 + n
	}
	return n
}

// dateParts holds the numbers and the month name of a date.
type dateParts struct {
	numbers, widths [3]int
	count, month    int
	// mayBeWeekday is set if the word that gave the month is also a weekday.
	mayBeWeekday bool
}

// scan adds the parts in b, and reports whether b holds nothing else.
func (p *dateParts) scan(b []byte) bool {
	for len(b) > 0 {
		r, size := utf8.DecodeRune(b)
		switch {
		case isDigit(b[0]):
			n, width := leadingNumber(b)
			if p.count == len(p.numbers) || width > 4 {
				return false
			}
			p.numbers[p.count], p.widths[p.count] = n, width
			p.count++
			size = width
		case unicode.IsLetter(r):
			size = len(b) - len(bytes.TrimLeftFunc(b, unicode.IsLetter))
			if !p.word(language.InDate(string(b[:size]))) {
				return false
			}
		case !unicode.IsSpace(r) && !strings.ContainsRune("-/.,", r):
			return false
		}
		b = b[size:]
	}
	return true
}

// word takes a word, and reports whether it has a place in the date.
func (p *dateParts) word(w language.DateWord) bool {
	if w.Month != 0 && (p.month == 0 || p.mayBeWeekday) {
		p.month, p.mayBeWeekday = w.Month, w.Idle
		return true
	}
	return w.Idle
}

func leadingNumber(b []byte) (n, width int) {
	for ; width < len(b) && isDigit(b[width]); width++ {
		n = n*10 + int(b[width]-'0')
	}
	return n, width
}
