package watch

import (
	"cmp"
	"math"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/peek"
	"github.com/tally/tally/store/internal/read/record"
)

// Distances reads a diary's distances, during one pass. The unit of each is that of its cell, of a column of units,
// of a flag for its type, of a flag for all, or of the header, in that order. With none of those it is metres.
type Distances struct {
	// Check is shown each distance that is read.
	Check *UnitCheck
	// Step is the most metres that the last digit of a distance has stood for: 100 for 9.3 km.
	Step float64

	options Options
	origin  *columns.Origin
	numbers *notation.Numbers
	// pair is nil unless the diary has Strava's two columns.
	pair  *distancePair
	types *workoutTypes
	// unitColumn gives the unit in each record, or is -1.
	unitColumn int
	unitNames  cell.Memo[notation.Unit]
	// common is the unit that a flag for all or the header gives, or 0.
	common notation.Unit
	// nearbyUnit is the latest unit that a record has had of its own, or before that the sample's first, or 0.
	nearbyUnit notation.Unit
	// typeUnits has the unit that a flag gives each cell of typeOrigin.
	typeOrigin *columns.Origin
	typeUnits  cell.Memo[notation.Unit]
}

// NewDistances starts a pass over a diary. It reads with numbers, which so gathers the evidence of their decimal mark.
func NewDistances(table *columns.Table, numbers *notation.Numbers, options Options) *Distances {
	pair := chosenPair(table)
	if pair != nil {
		// Its column is in metres, whatever the flags say for the other files of a load.
		options.Units = nil
	}
	origin := table.Origin("distance")
	common := cmp.Or(options.Units[""], notation.UnitNamed(origin.Note))
	types := &workoutTypes{units: options.Units, byName: map[string]*workoutType{}}
	d := &Distances{
		Check:      &UnitCheck{types: types, common: common, headerNote: origin.Note},
		options:    options,
		origin:     origin,
		numbers:    numbers,
		pair:       pair,
		types:      types,
		unitColumn: distanceUnitColumn(table),
		common:     common,
		typeOrigin: table.Origin("type"),
	}
	for _, r := range table.Sample {
		d.nearbyUnit = d.ownUnit(r)
		if d.nearbyUnit != 0 {
			break
		}
	}
	return d
}

// Read returns the metres of a record of some type, and whether they are known.
func (d *Distances) Read(r *record.Record, typeName string) (metres int64, isKnown bool, err error) {
	t := d.types.named(typeName)
	text, kind := d.origin.Value(r)
	numbers := d.numbers
	columnUnit := d.unitIn(r)
	if len(text) == 0 && d.pair != nil {
		text = cell.Trim(r.Cell(d.pair.rounded))
		kind = r.Kind(d.pair.rounded)
		columnUnit = d.pair.unitOf(t.sport)
		// The rounded column may have another decimal mark. A swim has no fraction there.
		numbers = &notation.Numbers{Grouped: t.sport == swim}
	}
	return d.read(distanceCell{line: r.Line, text: text, kind: kind, unit: columnUnit}, t, numbers)
}

// ReadColumn is Read for one of the columns of --across, whose header may name a unit.
func (d *Distances) ReadColumn(
	r *record.Record, column int, headerUnit notation.Unit, typeName string,
) (metres int64, isKnown bool, err error) {
	t := d.types.named(typeName)
	c := distanceCell{line: r.Line, text: cell.Trim(r.Cell(column)), kind: r.Kind(column), unit: d.unitIn(r)}
	if isFlagged := t.unit != 0 || d.common != 0; !isFlagged {
		c.unit = cmp.Or(c.unit, headerUnit)
	}
	return d.read(c, t, d.numbers)
}

// distanceCell is a distance as it is written, with the unit that its record or column gives it, or 0.
type distanceCell struct {
	line int
	text []byte
	kind record.Kind
	unit notation.Unit
}

func (d *Distances) read(
	c distanceCell, t *workoutType, numbers *notation.Numbers,
) (metres int64, isKnown bool, err error) {
	text := c.text
	if notation.IsMissing(text) || d.options.IsMissing(text) {
		return 0, false, nil
	}
	number, cellUnit := notation.CutUnit(text)
	value, err := numbers.Read(c.line, number, c.kind == record.Number)
	if err != nil {
		return 0, false, err
	}
	if d.options.isMissingNumber(value) {
		return 0, false, nil
	}

	unit := cmp.Or(cellUnit, c.unit, t.unit)
	// In Strava's pair, a unit is only that of the rounded column.
	if unit != 0 && d.pair == nil {
		d.nearbyUnit = unit
	}
	if unit == 0 {
		if err := d.Check.seeWithoutOwnUnit(t, c.line, number, value); err != nil {
			return 0, false, err
		}
		unit = d.common
	}
	if unit == 0 {
		d.Check.seeUnitless(c.line, text, value)
		unit = notation.Metre
	} else {
		d.Check.seeInUnit(c.line, text, value, unit)
	}
	if value.Digits != 0 {
		d.Step = max(d.Step, metresIn(unit)/math.Pow10(value.Scale))
	}
	metres, err = notation.Metres(value, unit, text)
	d.Check.seeMetres(t, c.line, metres)
	return metres, err == nil, err
}

// unitIn returns the unit that a record has in the column of units, or 0.
func (d *Distances) unitIn(r *record.Record) notation.Unit {
	if d.unitColumn < 0 {
		return 0
	}
	return d.unitNames.Of(cell.Trim(r.Cell(d.unitColumn)), notation.UnitNamed)
}

// ownUnit returns the unit that a record has in its cell, in the column of units or by a flag for its type, or 0.
func (d *Distances) ownUnit(r *record.Record) notation.Unit {
	_, cellUnit := notation.CutUnit(d.origin.Text(r))
	typeUnit := d.typeUnits.Of(d.typeOrigin.Text(r), d.types.flaggedUnit)
	return cmp.Or(cellUnit, d.unitIn(r), typeUnit)
}

// Peek is a peek.AmountFunc. It gives whole metres, which may be more than one row can hold. A total often leaves out
// its unit or its type, so a record that nothing gives a unit has that of the rows near it.
func (d *Distances) Peek(r *record.Record) (thousandths int64, ok bool) {
	text, kind := d.origin.Value(r)
	if kind == record.NoValue {
		return peek.BeyondAnySum, true
	}
	number, _ := notation.CutUnit(text)
	scratch := *d.numbers
	value, err := scratch.Read(notation.NoLine, number, kind == record.Number)
	if err != nil {
		return 0, false
	}
	unit := cmp.Or(d.ownUnit(r), d.common, d.nearbyUnit, notation.Metre)
	metres := math.Round(value.Float() * metresIn(unit))
	return peek.Thousandths(metres), true
}

func metresIn(unit notation.Unit) float64 { return float64(unit) / float64(notation.Metre) }
