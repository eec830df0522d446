package stage

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/language"
)

var unitHeaders = language.About(language.UnitHeaders)

// unitColumn returns the column that gives the unit of each distance, or -1. A
// header such as totalDistanceUnit beats a plain Unit, which may be another column's.
func unitColumn(table *columns.Table, field int) int {
	names := []string{"distance"}
	for _, column := range table.Sources[field].Columns {
		names = append(names, language.Fold(table.Header[column]))
	}
	found := -1
	for _, column := range table.Others {
		header := language.Fold(table.Header[column])
		if unitHeaders.Has(header) {
			found = column
		} else if slices.ContainsFunc(names, func(name string) bool { return unitHeaders.Has(strings.Replace(header, name, "", 1)) }) {
			return column
		}
	}
	return found
}

// distances reads a column of distances, and watches for signs that their unit is another.
type distances struct {
	numbers *cell.Numbers
	// units is Options.Units, and note is what the header says of the unit.
	units map[string]cell.Unit
	note  string
	// common is the unit of a distance that has none of its own or of its type, or 0.
	common  cell.Unit
	missing []string
	// byType holds the first types seen, by hash.
	byType map[uint64]*activity

	unitless unitless
	// hasFineFraction is set once a value in metres or yards has a fraction. In units so
	// small, 5.123 is as likely to mean 5123.
	hasFineFraction bool
	// tiny is the first of those values that is too small to be a workout.
	tiny cell.Example
}

func newDistances(numbers *cell.Numbers, source columns.Source, options Options) distances {
	if source.InMetres {
		options.Units = nil
	}
	return distances{
		numbers: numbers,
		units:   options.Units,
		note:    source.Note,
		common:  cmp.Or(options.Units[""], cell.ParseUnit(source.Note)),
		missing: options.Missing,
		byType:  map[uint64]*activity{},
	}
}

// activity returns what is known of a type. It is nil for no type, and for any past the first thousand.
func (d *distances) activity(name *word) *activity {
	const most = 1000
	if name == nil {
		return nil
	}
	a := d.byType[name.value]
	if a == nil && len(d.byType) < most {
		a = newActivity(name.Text, d.units[cell.Key(name.Text)])
		d.byType[name.value] = a
	}
	return a
}

// unit returns the unit from the cell, the flags or the header, in that order, or 0.
func (d *distances) unit(own cell.Unit, name *word) cell.Unit {
	if own != 0 || name == nil || len(d.units) == 0 {
		return cmp.Or(own, d.common)
	}
	if a := d.activity(name); a != nil {
		return cmp.Or(a.unit, d.common)
	}
	return cmp.Or(d.units[cell.Key(name.Text)], d.common)
}

// read returns a cell in metres, or Unknown. beside is the unit that another column gives it, or 0.
func (d *distances) read(line int, b []byte, kind input.Kind, beside cell.Unit, name *word) (int64, error) {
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
	own := cmp.Or(unit, beside)
	if a := d.activity(name); a != nil && own == 0 && a.unit == 0 {
		a.watch(line, number, value)
	}
	unit = d.unit(own, name)
	if unit == 0 {
		unit = cell.Metre
		d.unitless.watch(line, b, value)
	} else if unit <= cell.Metre && value.Scale > 0 {
		d.hasFineFraction = true
		if value.Floor() < 10 && value.Digits > 0 {
			d.tiny.KeepFirst(line, b)
		}
	}
	return cell.Metres(value, unit, b)
}

// doubt returns an error if values are plainly not in the unit that they were read in.
func (d *distances) doubt() error {
	const hint = "give the unit with --unit km, mi, yd or m; --unit TYPE=m sets it for one type"
	if first := d.unitless.first; first.Found() && d.note != "" {
		cause := fmt.Sprintf("distance: the header says %q, which is not a unit that tally knows", d.note)
		return &input.Error{Line: first.Line, Cause: cause, Hint: hint}
	}
	short := d.tooShort()
	if !short.Found() {
		return d.tooFar()
	}
	cause := fmt.Sprintf("distance: no unit is given, and values like %q are plainly not metres", short.Text)
	err := &input.Error{Line: short.Line, Cause: cause, Hint: hint}
	if far := d.activities((*activity).isMostlyFar); len(far) > 0 {
		err.Hint = "if they are kilometres, add --unit km " + unitFlags(far, cell.Kilometre) +
			"\nif they are miles, add --unit mi " + unitFlags(far, cell.Mile)
	}
	return err
}

// tooShort returns a value that was taken for metres and is plainly in a larger unit, if there is one.
func (d *distances) tooShort() cell.Example {
	// Among metres with fractions, a walk of 35.2 is a watch started by mistake.
	if short := d.activities((*activity).isMostlyShort); len(short) > 0 && d.common == 0 && !d.unitless.hasLongFraction {
		return short[0].firstShort
	}
	if d.unitless.isMostlyShort() {
		return d.unitless.first
	}
	return cell.Example{}
}

// tooFar returns an error if a type was read in kilometres or miles and is plainly in a smaller unit.
func (d *distances) tooFar() error {
	far := d.activities((*activity).isMostlyFar)
	if len(far) == 0 || d.common < cell.Kilometre {
		return nil
	}
	first, symbol := far[0], symbols[d.common]
	return &input.Error{
		Line:  first.firstFar.Line,
		Cause: fmt.Sprintf("distance: %s %s is too far for %q, so that type seems to be in another unit", first.firstFar.Text, symbol, first.name),
		Hint:  fmt.Sprintf("add %s\nif it really is so far, say so with %s", unitFlags(far, d.common), unitFlag(first.name, d.common)),
	}
}

// activities returns the types that pass a test, by name.
func (d *distances) activities(test func(*activity) bool) (list []*activity) {
	for _, a := range d.byType {
		if test(a) {
			list = append(list, a)
		}
	}
	slices.SortFunc(list, func(a, b *activity) int { return strings.Compare(a.name, b.name) })
	return list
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
	for _, a := range d.activities(func(a *activity) bool { return a.far > 0 && a.sport.hasSmallUnit() && d.common >= cell.Kilometre }) {
		notes = append(notes, input.Error{
			Line:  a.firstFar.Line,
			Cause: fmt.Sprintf("distance: read %q as %s, which is very far for %q", a.firstFar.Text, symbols[d.common], a.name),
			Hint:  "if that is wrong, write the unit in the cell, and load the file again with --replace",
		})
	}
	return append(notes, misspeltTypes(d.units, d.byType)...)
}
