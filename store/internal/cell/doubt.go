package cell

// Reading is one of the two ways to read a column.
type Reading uint8

// A column's decimal mark, or the order of its dates.
const (
	Undecided Reading = iota

	Point Reading = 1
	Comma Reading = 2

	DayFirst   Reading = 1
	MonthFirst Reading = 2
)

// Example is a cell kept to be named in a message. Its zero value is no cell.
type Example struct {
	Line int
	Text string
}

// Found reports whether e holds a cell.
func (e Example) Found() bool { return e.Line > 0 }

// KeepFirst makes a cell the example, unless there is one already or line is 0.
func (e *Example) KeepFirst(line int, text []byte) {
	if !e.Found() && line > 0 {
		*e = Example{line, string(text)}
	}
}

// Doubt gathers what a column shows about which of two readings it has. A cell
// that could be either is read by a guess, and Overturned says whether that was wrong.
type Doubt struct {
	// Fixed is the reading that a flag or an earlier pass gave, if any.
	Fixed Reading
	// Proof holds, by Reading, the first cell that can be read only that way.
	Proof [3]Example
	// First is the first cell that can be read both ways.
	First Example

	// guessed holds, by Reading, whether such a cell was read that way.
	guessed [3]bool
}

// choose returns the reading for a cell, or Undecided if it has none. one and two say which
// readings are possible, and agree whether they give the same value. usual is the guess.
func (d *Doubt) choose(line int, text []byte, one, two, agree bool, usual Reading) Reading {
	possible := [3]bool{false, one, two}
	switch {
	case d.Fixed != Undecided && possible[d.Fixed]:
		return d.Fixed
	case d.Fixed != Undecided || !one && !two:
		return Undecided
	case one && two && agree:
		return usual
	case one && two:
		d.First.KeepFirst(line, text)
		if proved := d.Proved(); proved != Undecided {
			usual = proved
		}
		d.guessed[usual] = true
		return usual
	}
	only := Reading(1)
	if two {
		only = 2
	}
	d.Proof[only].KeepFirst(line, text)
	return only
}

// Proved returns the reading that the cells prove, if they prove just one.
func (d *Doubt) Proved() Reading {
	switch one, two := d.Proof[1].Found(), d.Proof[2].Found(); {
	case one && !two:
		return 1
	case two && !one:
		return 2
	}
	return Undecided
}

// Conflicts reports whether some cells prove one reading and some the other.
func (d *Doubt) Conflicts() bool { return d.Proof[1].Found() && d.Proof[2].Found() }

// Overturned reports whether some cell was read by a guess that is not the Proved reading.
func (d *Doubt) Overturned() bool {
	proved := d.Proved()
	other := 3 - proved
	return proved != Undecided && d.guessed[other]
}
