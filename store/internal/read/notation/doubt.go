package notation

// Reading is one of the two ways to read a column: its decimal mark, or the order of its dates.
type Reading uint8

// Undecided is neither reading.
const Undecided Reading = 0

// A Doubt treats all columns alike, and knows their readings only as the first and the second.
const (
	firstReading  Reading = 1
	secondReading Reading = 2
)

// These are the readings of a column of numbers.
const (
	Point = firstReading
	Comma = secondReading
)

// These are the readings of a column of dates.
const (
	DayFirst   = firstReading
	MonthFirst = secondReading
)

// Doubt gathers what the cells of a column show about which of two readings it has. 25/01/2026 can be read only with
// the day first, and so proves that reading. 01/02/2026 can be read both ways, so it is read by the proof so far, or
// else by a guess. At the end of the column, Overturned says whether a guess was wrong.
type Doubt struct {
	// Fixed is the reading that a flag or an earlier pass gave, if any. Nothing is gathered then.
	Fixed Reading
	// Proof holds, by Reading, the first cell that can be read only that way.
	Proof [secondReading + 1]Example
	// First is the first cell that can be read both ways, with different values.
	First Example

	// guessed holds, by Reading, whether such a cell was read that way.
	guessed [secondReading + 1]bool
}

// readings says in which ways one cell can be read.
type readings struct {
	first, second bool
	// areEqual is set if both give the same value.
	areEqual bool
}

func (r readings) include(reading Reading) bool {
	if reading == firstReading {
		return r.first
	}
	return r.second
}

// choose returns the reading to use for a cell, and notes what the cell shows. It returns Undecided if the cell has no
// reading, or lacks the Fixed one.
func (d *Doubt) choose(line int, text []byte, possible readings, guess Reading) Reading {
	if d.Fixed != Undecided {
		if possible.include(d.Fixed) {
			return d.Fixed
		}
		return Undecided
	}
	switch {
	case possible.first && possible.second && possible.areEqual:
		return guess
	case possible.first && possible.second:
		d.First.KeepFirst(line, text)
		if proved := d.Proved(); proved != Undecided {
			guess = proved
		}
		d.guessed[guess] = true
		return guess
	case possible.first:
		d.Proof[firstReading].KeepFirst(line, text)
		return firstReading
	case possible.second:
		d.Proof[secondReading].KeepFirst(line, text)
		return secondReading
	}
	return Undecided
}

// Proved returns the reading that the cells prove. It is Undecided if they prove neither, or both.
func (d *Doubt) Proved() Reading {
	switch {
	case d.Conflicts():
		return Undecided
	case d.Proof[firstReading].Found():
		return firstReading
	case d.Proof[secondReading].Found():
		return secondReading
	}
	return Undecided
}

// Conflicts reports whether some cells prove one reading and some the other.
func (d *Doubt) Conflicts() bool {
	return d.Proof[firstReading].Found() && d.Proof[secondReading].Found()
}

// Overturned reports whether some cell was read by a guess that is not the Proved reading. The column must then be
// read again, with that reading Fixed.
func (d *Doubt) Overturned() bool {
	switch d.Proved() {
	case firstReading:
		return d.guessed[secondReading]
	case secondReading:
		return d.guessed[firstReading]
	}
	return false
}
