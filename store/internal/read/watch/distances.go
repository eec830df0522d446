package watch

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
)

// Options are the flags that are about distances.
type Options struct {
	// Units holds the unit by the key of a type, and under "" for the rest.
	Units map[string]cell.Unit
	// Missing lists further values that stand for an unknown distance.
	Missing []string
}

// Distances reads a diary's distances, and watches for signs that their unit is another.
type Distances struct {
	Options
	table   *columns.Table
	origin  *columns.Origin
	numbers *cell.Numbers
	twins   twins
	// unitColumn gives the unit of each distance, or is -1.
	unitColumn int
	unitNames  cell.Memo[cell.Unit]
	// common is the unit of a distance that has none of its own or of its type, or 0.
	common cell.Unit
	// byType holds the first thousand types, and unitless the distances that are taken for metres for want of a unit.
	byType   map[string]*activity
	unitless sizes
	// HasFineFraction is set once a value in metres or yards has a fraction. In units so small, 5.123 is as likely to mean 5123.
	HasFineFraction bool
	// tiny is the first of those values that is too small to be a workout.
	tiny cell.Example
}

// NewDistances starts a pass over a diary.
func NewDistances(t *columns.Table, numbers *cell.Numbers, options Options) *Distances {
	d := &Distances{Options: options, table: t, origin: t.Origin("distance"), numbers: numbers, twins: twinsOf(t), byType: map[string]*activity{}}
	if d.twins.unit != 0 {
		d.Units = nil
	}
	d.unitColumn, d.common = unitColumn(t, "distance", d.origin.Columns), cmp.Or(d.Units[""], cell.ParseUnit(d.origin.Note))
	plain := t.Unread(func(column int) bool { return unitHeaders.Has(t.Header[column]) })
	if d.unitColumn < 0 && plain != nil {
		d.unitColumn = plain[0]
	}
	return d
}

var unitHeaders = language.About("unit headers")

// unitColumn returns the column whose header joins a word for units to a field's name or header, as totalDistanceUnit does, or -1.
func unitColumn(t *columns.Table, field string, of []int) int {
	names := []string{field}
	for _, column := range of {
		names = append(names, language.Fold(t.Header[column]))
	}
	return slices.IndexFunc(t.Header, func(header string) bool {
		header = language.Fold(header)
		return slices.ContainsFunc(names, func(name string) bool {
			return name != "" && strings.Contains(header, name) && unitHeaders.Has(strings.Replace(header, name, "", 1))
		})
	})
}

// Read returns the metres of a row of some type, and whether they are known.
func (d *Distances) Read(r *input.Record, name string) (metres int64, known bool, err error) {
	text, kind := d.origin.Value(r)
	a, numbers, own := d.activity(name), d.numbers, d.unitBeside(r)
	if len(text) == 0 && d.twins.unit != 0 {
		// The rounded column may have another decimal mark. A swim has no fraction there.
		text, kind, own = cell.Trim(r.Cell(d.twins.rounded)), r.Kind(d.twins.rounded), d.twins.unitOf(a)
		numbers = &cell.Numbers{Grouped: a.kind == swim}
	}
	if cell.IsMissing(text) || d.IsMissing(text) {
		return 0, false, nil
	}
	number, unit := cell.CutUnit(text)
	value, err := numbers.Read(r.Line, number, kind == input.Number)
	if err != nil || slices.ContainsFunc(d.Missing, func(word string) bool { return isNumber(word, value) }) {
		return 0, false, err
	}
	if unit = cmp.Or(unit, own, a.unit); unit == 0 {
		isFar := a.watch(r.Line, number, value)
		if isFar && d.common >= cell.Kilometre && a.kind.hasSmallUnit() {
			return 0, false, fmt.Errorf("%s %s is too far for %q; write its unit in the cell", number, d.common, name)
		}
		unit = d.common
	}
	if unit == 0 {
		unit = cell.Metre
		d.unitless.watch(r.Line, text, value)
	} else if unit <= cell.Metre && value.Scale > 0 {
		d.HasFineFraction = true
		if value.Floor() < 10 && value.Digits > 0 {
			d.tiny.KeepFirst(r.Line, text)
		}
	}
	metres, err = cell.Metres(value, unit, text)
	return metres, err == nil, err
}

// IsMissing reports whether a flag names a cell as an unknown distance.
func (o Options) IsMissing(text []byte) bool {
	return slices.ContainsFunc(o.Missing, func(word string) bool { return bytes.EqualFold(text, []byte(word)) })
}

func isNumber(word string, value cell.Decimal) bool {
	named, err := new(cell.Numbers).Read(0, []byte(word), false)
	return err == nil && named == value
}

func (d *Distances) unitBeside(r *input.Record) cell.Unit {
	if d.unitColumn < 0 {
		return 0
	}
	return d.unitNames.Of(cell.Trim(r.Cell(d.unitColumn)), cell.ParseUnit)
}

// Glance returns the metres of a row that may be a total, which may be more than one row can hold.
// The cell is no evidence of its column's decimal mark or unit.
func (d *Distances) Glance(r *input.Record) (metres float64, ok bool) {
	text, kind := d.origin.Value(r)
	number, unit := cell.CutUnit(text)
	numbers := *d.numbers
	value, err := numbers.Read(0, number, kind == input.Number)
	return math.Round(value.Float() * float64(cmp.Or(unit, d.common, cell.Metre)) / float64(cell.Metre)), err == nil
}

// activity returns what is known of a type. A flag for one spelling of a common sport holds for the others.
func (d *Distances) activity(name string) *activity {
	const most = 1000
	a := d.byType[name]
	if a != nil {
		return a
	}
	a = &activity{name: name, kind: kindOf(name), unit: d.Units[cell.Key(name)]}
	for _, key := range slices.Sorted(maps.Keys(d.Units)) {
		if a.unit == 0 && isSameSport(key, name) {
			a.unit = d.Units[key]
		}
	}
	if len(d.byType) < most {
		d.byType[name] = a
	}
	return a
}

func isSameSport(a, b string) bool {
	return language.Sport(a) != "" && language.Sport(a) == language.Sport(b)
}
