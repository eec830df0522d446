package stage

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
)

var unitHeaders = []string{"unit", "units", "distanceunit", "distanceunits", "ед", "единица", "едизм"}

// distances reads a column of distances, and watches those that have no unit.
type distances struct {
	numbers *cell.Numbers
	units   map[string]cell.Unit
	note    string
	header  cell.Unit
	missing []string
	// byType holds the types seen, by hash, with any unit that a flag gives them.
	byType map[uint64]typeUnit

	// Of the values above zero that nothing gives a unit: how many there are,
	// how many are under 200, and how many of those have a fraction.
	bare, small, fractions int
	firstBare              cell.Sample
	// fine is set once a value in metres or yards has a fraction. In units so
	// small, 5.123 is as likely to mean 5123.
	fine bool
	// tiny is the first of those values that is too small to be a workout.
	tiny cell.Sample
}

type typeUnit struct {
	name string
	unit cell.Unit
}

func newDistances(numbers *cell.Numbers, note string, options Options) distances {
	return distances{
		numbers: numbers, units: options.Units, note: note, header: cell.ParseUnit(note),
		missing: options.Missing, byType: map[uint64]typeUnit{},
	}
}

// unit returns the unit from the cell, the flags or the header, in that order, or 0.
func (d *distances) unit(own cell.Unit, activity *word) cell.Unit {
	var typed typeUnit
	if activity != nil && len(d.units) > 0 {
		var known bool
		typed, known = d.byType[activity.value]
		if !known {
			typed = typeUnit{activity.text, d.units[cell.Key(activity.text)]}
			if len(d.byType) < 1000 {
				d.byType[activity.value] = typed
			}
		}
	}
	return cmp.Or(own, typed.unit, d.units[""], d.header)
}

func (d *distances) read(line int, b []byte, kind input.Kind, beside cell.Unit, activity *word) (int64, error) {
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
	unit = d.unit(cmp.Or(unit, beside), activity)
	if unit == 0 {
		unit = cell.Metre
		d.watch(line, b, value)
	} else if unit <= cell.Metre && value.Scale > 0 {
		d.fine = true
		if value.Floor() < 10 && value.Digits > 0 && !d.tiny.Found() {
			d.tiny = cell.Sample{Line: line, Text: string(b)}
		}
	}
	return cell.Metres(value, unit, b)
}

func (d *distances) watch(line int, b []byte, value cell.Decimal) {
	if value.Digits <= 0 {
		return
	}
	d.bare++
	if d.bare == 1 {
		d.firstBare = cell.Sample{Line: line, Text: string(b)}
	}
	if value.Floor() < 200 {
		// 10.00 is how a watch writes ten kilometres, and 100.0 how a program writes a sprint.
		d.small++
		if value.Scale > 0 || value.Digits < 50 && bytes.ContainsAny(b, ".,") {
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
	case d.small*2 > d.bare && d.fractions > 0:
		return &input.Error{Line: d.firstBare.Line, Cause: fmt.Sprintf("distance: no unit is given, and values like %q are plainly not metres", d.firstBare.Text), Hint: hint}
	}
	return nil
}

// notes warns of distances that were read as told, but probably not as meant.
func (d *distances) notes() (notes []input.Error) {
	if d.tiny.Found() {
		notes = append(notes, input.Error{
			Line:  d.tiny.Line,
			Cause: fmt.Sprintf("distance: read %q as under ten metres", d.tiny.Text),
			Hint:  "if that is wrong, check --unit and --decimal, and load the file again with --replace",
		})
	}
	unused, plain := maps.Clone(d.units), []string{}
	for _, t := range d.byType {
		delete(unused, cell.Key(t.name))
		if t.unit == 0 {
			plain = append(plain, t.name)
		}
	}
	// A type may be absent for weeks, so only one that resembles another is worth a warning.
	slices.Sort(plain)
	for _, key := range slices.Sorted(maps.Keys(unused)) {
		for _, name := range plain {
			if other := cell.Key(name); key != "" && (strings.Contains(other, key) || strings.Contains(key, other) || levenshtein.ComputeDistance(key, other) <= len(key)/4) {
				notes = append(notes, input.Error{Cause: fmt.Sprintf("--unit names the type %q, which the file lacks; it has %q", key, name)})
			}
		}
	}
	return notes
}
