package columns

import (
	"fmt"
	"math"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// This file serves exports that give each distance twice under one header:
// rounded to kilometres or miles, and in metres.

// chooseMetres returns the column in metres, if the choices are such a pair or half of one.
func (t *Table) chooseMetres(c *chooser, choices [][]int) (column int, ok bool) {
	pair := slices.Concat(choices...)
	isAlone := len(choices) == 1
	if isAlone {
		pair = c.namesakes(pair[0])
	}
	namesItsUnit := func(column int) bool { return cell.ParseUnit(parseHeading(t.Header[column]).note) != 0 }
	if len(pair) != 2 || slices.ContainsFunc(pair, namesItsUnit) {
		return 0, false
	}
	// The later column is tried first, since it is the one to take if they are equal.
	for _, p := range [][2]int{{pair[0], pair[1]}, {pair[1], pair[0]}} {
		rounded, metres := p[0], p[1]
		for _, unit := range []cell.Unit{cell.Kilometre, cell.Mile} {
			agrees, gap := c.sample.repeats(rounded, unit, metres)
			if !agrees {
				continue
			}
			// The header names the rounded column, and --unit gives its right unit.
			if isAlone && choices[0][0] == rounded && t.matcher.Unit == unit {
				return 0, false
			}
			if gap > 0 {
				t.Notes = append(t.Notes, input.Error{
					Line:  gap,
					Cause: fmt.Sprintf("%s: %s is blank, though %s is not", c.field.Name, label(t.Header, metres), label(t.Header, rounded)),
					Hint:  fmt.Sprintf("to use the other column, give --map '%s=#%d' and its --unit", c.field.Name, rounded+1),
				})
			}
			return metres, true
		}
	}
	return 0, false
}

// namesakes returns the columns whose headers differ from one's by a closing number at most.
func (c *chooser) namesakes(of int) (columns []int) {
	for column, h := range c.headings {
		if name := h.unnumbered(); name != "" && name == c.headings[of].unnumbered() {
			columns = append(columns, column)
		}
	}
	return columns
}

// repeats reports whether a column has in metres what another has in a unit.
// gap is the first line on which only the other has a distance, or 0.
func (s Sample) repeats(rounded int, unit cell.Unit, metres int) (agrees bool, gap int) {
	same, different := 0, 0
	for _, r := range s.Rows {
		coarse, fine := readings(r.Cell(rounded)), readings(r.Cell(metres))
		switch {
		case len(coarse) == 0 || coarse[0] == 0:
		case len(fine) == 0 && gap == 0:
			gap = r.Line
		case len(fine) == 0:
		// Swims are in metres or yards in both columns.
		case isNear(coarse, unit, fine), isNear(coarse, cell.Metre, fine), isNear(coarse, cell.Yard, fine):
			same++
		default:
			different++
		}
	}
	return same > 4*different || same+different == 0 && gap == 0, gap
}

// readings returns a cell's value with each decimal mark that it can have.
func readings(b []byte) (values []float64) {
	b = cell.Trim(b)
	if len(b) == 0 {
		return nil
	}
	for _, mark := range []byte(".,") {
		if d, ok := cell.ParseDecimal(b, mark); ok {
			values = append(values, d.Float())
		}
	}
	return values
}

// isNear allows for a distance that was cut to two decimals.
func isNear(values []float64, unit cell.Unit, metres []float64) bool {
	size := float64(unit) / float64(cell.Metre)
	for _, value := range values {
		if slices.ContainsFunc(metres, func(m float64) bool { return math.Abs(value*size-m) <= size/100+m/200 }) {
			return true
		}
	}
	return false
}
