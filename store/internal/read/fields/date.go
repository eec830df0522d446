package fields

import (
	"math"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
)

var (
	// stampHeaders say when a form was sent, which may be days after the event.
	stampHeaders = language.About("stamps")
	dateClues    = language.About("date clues")
	// otherDates are not about the event at all, such as a date of birth.
	otherDates = language.About("other dates")
	// laterDates follow the event, such as the date of a delivery.
	laterDates = language.About("later dates")
)

// dateRules take the dates of the events, then a form's timestamp, and then any dates.
var dateRules = []columns.Rule{{
	When:   func(t *columns.Table) bool { return t.Headed(stampHeaders) == nil },
	Header: columns.Where("", mayHeadEventDate),
	Values: []columns.Check{holdsDates},
	Merit:  meritAsEventDate,
	IfTied: columns.Ask,
}, {
	Header: beatsStamp,
	Values: []columns.Check{holdsDates},
	Merit:  meritAsEventDate,
	IfTied: columns.Ask,
}, {
	Header: columns.Known(stampHeaders),
	Values: []columns.Check{{Holds: isUsableStamp}},
	IfTied: columns.TakeFirst,
}, {
	Header: columns.Where("", mayHeadDate),
	Values: []columns.Check{holdsDates},
	IfTied: columns.Ask,
}}

var namesEvent = only("event words", "time words")

// meritAsEventDate prefers a header that suggests a date, and among those one that names the event.
func meritAsEventDate(t *columns.Table, column int) float64 {
	if !suggestsDate(t.Header[column]) {
		return 0
	}
	return 1 + columns.Point(namesEvent(t.Heading(column)).Place > 0)
}

var savingDates = columns.Known(language.About("saving dates"))

// withoutSavingDates drops the dates on which a workout was saved, unless no other is chosen.
func withoutSavingDates(t *columns.Table, chosen []int) []int {
	isSavingDate := func(column int) bool { return savingDates(t.Heading(column)).Place > 0 }
	others := slices.DeleteFunc(slices.Clone(chosen), isSavingDate)
	if len(others) == 0 {
		return chosen
	}
	return others
}

func mayHeadDate(header string) bool { return !mentions(header, otherDates) }

func mayHeadEventDate(header string) bool {
	return mayHeadDate(header) && !mentions(header, laterDates)
}

// holdsDates counts a bare number, such as 46082, as a date only if the header suggests one.
var holdsDates = columns.Check{Says: "its values are dates", Holds: func(t *columns.Table, column int) bool {
	if t.Mostly(column, notation.IsPlainDate) {
		return true
	}
	return suggestsDate(t.Header[column]) && t.Mostly(column, notation.LooksLikeDate)
}}

// beatsStamp nominates a header like "Date of the run" or "When was it?". Only such a column beats a form's timestamp.
func beatsStamp(h columns.Heading) columns.Nomination {
	asksForDate := dateClues.OccursIn(h.Text) || strings.HasSuffix(h.Text, "?")
	isStamp := columns.Known(stampHeaders)(h).Place > 0
	if !asksForDate || isStamp || !mayHeadEventDate(h.Text) {
		return columns.Nomination{}
	}
	return columns.Nomination{Place: 1, Why: "its header asks for a date"}
}

func isUsableStamp(t *columns.Table, column int) bool {
	return t.Values(column) == nil || t.Mostly(column, notation.LooksLikeDate)
}

// mentions reports whether one of some stems stands within a word of a header, or starts where a word does.
// So "end" is in "Trainingsende" and "use by" in "Use by", but "end" is not in "When did you run?".
func mentions(header string, stems language.List) bool {
	words := columns.Words(header)
	rest := language.Fold(strings.Join(words, ""))
	for _, word := range words {
		if stems.OccursIn(word) || stems.Starts(rest) {
			return true
		}
		rest = strings.TrimPrefix(rest, language.Fold(word))
	}
	return false
}

// suggestsDate reports whether a header is like "Booking date" or "booked_at".
func suggestsDate(header string) bool {
	words := columns.Words(header)
	endsInAt := len(words) > 1 && words[len(words)-1] == "at"
	return endsInAt || dateClues.OccursIn(header)
}

var notDates = language.CluesAbout("code words", "money words", "sales words", "price words", "not revenue")

// dateGuesses are for dates that are written as one number, under a header that does not say so.
var dateGuesses = []columns.Rule{{
	Header: columns.AnyBut(notDates),
	Values: []columns.Check{{Holds: areNumberedDays}},
	IfTied: columns.TakeFirst,
}}

// Ids and sums can pass for dates one by one, but they seldom all fall close together in recent years.
const (
	fewestNumberedDays = 3
	mostYearsApart     = 3
	firstRecentYear    = 2010
	lastRecentYear     = 2039
)

func areNumberedDays(t *columns.Table, column int) bool {
	values := t.Values(column)
	if len(values) < fewestNumberedDays || !mayHeadDate(t.Header[column]) || isReference(t.Header[column]) {
		return false
	}
	first, last := math.MaxInt, 0
	for _, value := range values {
		year, _, _ := notation.GuessDate(value).Day.Date()
		if year < firstRecentYear || year > lastRecentYear {
			return false
		}
		first = min(first, year)
		last = max(last, year)
	}
	return last-first <= mostYearsApart
}

var (
	dayHeaders   = language.About("day headers")
	monthHeaders = language.About("month headers")
	yearHeaders  = language.About("year headers")
)

// spreadDate finds a date whose day, month and year each have a column. It gives way to a chosen column, unless that
// is just the day.
func spreadDate(t *columns.Table, chosen []int) columns.Choice {
	day := datePart(t, dayHeaders, func(b []byte) bool { return isBetween(b, 1, 31) })
	if day < 0 || (chosen != nil && chosen[0] != day) {
		return columns.Choice{}
	}
	month := datePart(t, monthHeaders, func(b []byte) bool {
		return isBetween(b, 1, 12) || language.InDate(string(b)).Month != 0
	})
	if month < 0 {
		return columns.Choice{}
	}
	const why = "their headers name the parts of a date, and their values fit"
	// With the year in front, no order of day and month is in doubt.
	if year := datePart(t, yearHeaders, func(b []byte) bool { return isBetween(b, 1000, 9999) }); year >= 0 {
		return columns.Choice{Columns: []int{year, month, day}, Why: why}
	}
	if year := datePart(t, yearHeaders, func(b []byte) bool { return isBetween(b, 0, 99) }); year >= 0 {
		return columns.Choice{Columns: []int{day, month, year}, Why: why}
	}
	return columns.Choice{}
}

// datePart returns the best column that has one of some headers and whose values fit, or -1.
func datePart(t *columns.Table, headers language.List, fits func([]byte) bool) int {
	rule := columns.Rule{Header: columns.Known(headers), Values: []columns.Check{columns.ValuesAre("", fits)}}
	if best := t.Best([]columns.Rule{rule}); best.Columns != nil {
		return best.Columns[0]
	}
	return -1
}

func isBetween(b []byte, least, most int64) bool {
	n, isWhole := cell.Digits(b)
	return isWhole && n >= least && n <= most
}
