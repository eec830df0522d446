package api

import "github.com/tally/tally/store/internal/calendar"

// Note is a line that says what a report covers.
type Note struct {
	Kind NoteKind
	// Subject is the kind of name that a NoteNames lists, such as "kiosk", or the field that a NoteMissing finds
	// rows without, such as "receipt". It is empty for any other note.
	Subject string
	Text    string
}

// NoteKind is what a Note is about.
type NoteKind int

// The kinds of Note.
const (
	// NoteNames lists the selected names of a kind.
	NoteNames NoteKind = iota
	// NoteAllNames says that every kiosk or type counts.
	NoteAllNames
	// NoteIgnoring lists the words that are left out.
	NoteIgnoring
	// NotePeriod says which days count.
	NotePeriod
	// NoteBefore says what the period is compared with.
	NoteBefore
	// NoteDistances names the unit of distance.
	NoteDistances
	// NoteMissing counts the rows that lack what is summed. It must be shown, whatever the format.
	NoteMissing
	// NoteRollup says which kinds of name count as their categories.
	NoteRollup
)

// Group is one day, week, kiosk or the like.
type Group struct {
	Label string
	// Selection is the one that was given, narrowed to the group.
	Selection Selection
}

// Comparison is what a selection with Compare holds against what.
type Comparison struct {
	// Now is the selected period, as far as the data goes. Before has as many days, if that cuts it short.
	Now, Before Period
}

// Period is a range of days, as YYYY-MM-DD. Both ends are included.
type Period struct{ Since, Until string }

// String describes the period, as a report's notes do.
func (p Period) String() string { return calendar.Period(p).String() }

// Days counts the days of the period.
func (p Period) Days() int { return calendar.Period(p).Days() }
