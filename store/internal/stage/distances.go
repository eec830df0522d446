package stage

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

// distances reads a column of distances, and watches those that have no unit.
type distances struct {
	numbers *cell.Numbers
	units   map[string]cell.Unit
	note    string
	header  cell.Unit
	missing []string
	byType  map[uint64]cell.Unit

	// Of the values above zero that nothing gives a unit: how many there are,
	// how many are under 200, and how many of those have a fraction.
	bare, small, fractions int
	firstBare              cell.Sample
	// fine records a value in metres or yards, where three decimals are unlikely.
	fine bool
}

func newDistances(numbers *cell.Numbers, note string, options Options) distances {
	return distances{
		numbers: numbers, units: options.Units, note: note, header: cell.ParseUnit(note),
		missing: options.Missing, byType: map[uint64]cell.Unit{},
	}
}

// unit returns the unit from the cell, the flags or the header, in that order, or 0.
func (d *distances) unit(own cell.Unit, activity *word) cell.Unit {
	var typed cell.Unit
	if activity != nil && len(d.units) > 0 {
		var known bool
		if typed, known = d.byType[activity.value]; !known {
			if typed = d.units[cell.Key(activity.text)]; len(d.byType) < 1000 {
				d.byType[activity.value] = typed
			}
		}
	}
	return cmp.Or(own, typed, d.units[""], d.header)
}

func (d *distances) read(line int, b []byte, kind input.Kind, activity *word) (int64, error) {
	if cell.IsMissing(b) {
		return Unknown, nil
	}
	for _, word := range d.missing {
		if bytes.EqualFold(b, []byte(word)) {
			return Unknown, nil
		}
	}
	number, unit := cell.CutUnit(b)
	value, err := d.numbers.Read(line, number, kind == input.Number)
	if err != nil {
		return 0, err
	}
	for _, word := range d.missing {
		if named, err := new(cell.Numbers).Read(line, []byte(word), false); err == nil && named == value {
			return Unknown, nil
		}
	}
	if unit = d.unit(unit, activity); unit == 0 {
		unit = cell.Metre
		d.watch(line, b, value)
	} else if unit <= cell.Metre && value.Scale > 0 {
		d.fine = true
	}
	return cell.Metres(value, unit, b)
}

func (d *distances) watch(line int, b []byte, value cell.Decimal) {
	if value.Digits <= 0 {
		return
	}
	if d.bare++; d.bare == 1 {
		d.firstBare = cell.Sample{Line: line, Text: string(b)}
	}
	if value.Floor() < 200 {
		if d.small++; value.Scale > 0 {
			d.fractions++
		}
	}
}

// doubt returns an error if the values that were taken for metres are something else.
func (d *distances) doubt() error {
	const hint = "give the unit with --unit km, mi, yd or m; --unit TYPE=m sets it for one type"
	switch {
	case d.bare > 0 && d.note != "":
		return &input.Error{Line: d.firstBare.Line, Cause: fmt.Sprintf("distance: the header says %q, which is not a unit that tally knows", d.note), Hint: hint}
	case d.fractions*2 > d.bare || d.small == d.bare && d.fractions > 0:
		return &input.Error{Line: d.firstBare.Line, Cause: fmt.Sprintf("distance: no unit is given, and values like %q are plainly not metres", d.firstBare.Text), Hint: hint}
	}
	return nil
}
