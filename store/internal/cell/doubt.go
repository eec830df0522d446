package cell

// Sample is a cell kept to be named in a message. Its zero value is no cell.
type Sample struct {
	Line int
	Text string
}

// Found reports whether s holds a cell.
func (s Sample) Found() bool { return s.Line > 0 }

func (s *Sample) keepFirst(line int, text []byte) {
	if !s.Found() {
		*s = Sample{line, string(text)}
	}
}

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

// Doubt gathers what a column shows about which of two readings it has. A cell
// that could be either is read by a guess, and Settle says whether that was right.
type Doubt struct {
	// Fixed is the reading that a flag or an earlier pass gave, if any.
	Fixed Reading
	// Proof holds, by Reading, the first cell that can be read only that way.
	Proof [3]Sample
	// First is the first cell that can be read both ways.
	First Sample

	trusted [3]bool
}

// choose returns the reading for a cell, given which are possible and whether
// they agree, or Undecided if the cell cannot be read.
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
		d.First.keepFirst(line, text)
		if proved := d.Proved(); proved != Undecided {
			usual = proved
		}
		d.trusted[usual] = true
		return usual
	}
	only := Reading(1)
	if two {
		only = 2
	}
	d.Proof[only].keepFirst(line, text)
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

// Settle reports whether every doubtful cell was read as r.
func (d *Doubt) Settle(r Reading) bool { return !d.trusted[3-r] }
