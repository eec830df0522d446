package watch

import (
	"math"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// Strava's export gives each distance twice, under one header: rounded to kilometres or miles, and in metres.

const (
	// Two columns are such a pair if over agreementsPerMismatch records agree for each that does not.
	// A runner may have corrected a distance in one of them.
	agreementsPerMismatch = 4
	// The rounded column has two decimals, so it may be off by one part of its unit in roundedParts.
	roundedParts = 100
	// It may be off by one part of the distance in driftParts besides, as when a mile is taken for 1.61 km.
	driftParts = 200
)

// distancePair is the two columns of Strava's distances.
type distancePair struct {
	rounded, metres int
	// unit is that of the rounded column.
	unit notation.Unit
}

// ChooseDistance takes the column in metres, if the candidates are Strava's pair or one of it.
// Otherwise it returns them all.
func ChooseDistance(table *columns.Table, candidates []int) []int {
	both := candidates
	if len(candidates) == 1 {
		both = table.Namesakes(candidates[0])
	}
	pair := findPair(table, both)
	if pair == nil {
		return candidates
	}
	// Strava's export has dates, and names no runner. For a table unlike it, returning both columns asks the user.
	isUnlikeStrava := table.Origin("runner").Columns != nil && !table.Origin("date").IsGiven()
	if isUnlikeStrava && len(candidates) > 1 {
		return []int{pair.metres, pair.rounded}
	}
	return []int{pair.metres}
}

// chosenPair returns the pair that ChooseDistance found, or nil.
func chosenPair(table *columns.Table) *distancePair {
	distance := table.Origin("distance")
	if distance.Flagged {
		return nil
	}
	chosen := distance.Columns[0]
	pair := findPair(table, table.Namesakes(chosen))
	if pair == nil || pair.metres != chosen {
		return nil
	}
	return pair
}

// findPair returns some columns as a pair, if they are two that name no unit and that agree. Otherwise it returns nil.
func findPair(table *columns.Table, both []int) *distancePair {
	namesUnit := func(column int) bool { return notation.UnitNamed(table.Note(column)) != 0 }
	if len(both) != 2 || slices.ContainsFunc(both, namesUnit) {
		return nil
	}
	// The later column is tried for metres first, since it is the one to take if they are equal.
	earlier, later := both[0], both[1]
	for _, pair := range []distancePair{
		{rounded: earlier, metres: later, unit: notation.Kilometre},
		{rounded: earlier, metres: later, unit: notation.Mile},
		{rounded: later, metres: earlier, unit: notation.Kilometre},
		{rounded: later, metres: earlier, unit: notation.Mile},
	} {
		if pair.agreesIn(table.Sample) {
			return &pair
		}
	}
	return nil
}

// agreesIn reports whether a sample bears the pair out, or has no distance to say otherwise.
func (p distancePair) agreesIn(sample []*record.Record) bool {
	var agreements, mismatches int
	lacksMetres := false
	for _, r := range sample {
		rounded := possibleValues(r.Cell(p.rounded))
		if len(rounded) == 0 || rounded[0] == 0 {
			continue
		}
		metres := possibleValues(r.Cell(p.metres))
		switch {
		case len(metres) == 0:
			lacksMetres = true
		case isNear(rounded, p.unit, metres):
			agreements++
		case isNear(rounded, notation.Metre, metres), isNear(rounded, notation.Yard, metres):
			// A swim is in metres or yards in the rounded column too.
			agreements++
		default:
			mismatches++
		}
	}
	if agreements+mismatches == 0 {
		return !lacksMetres
	}
	return agreements > agreementsPerMismatch*mismatches
}

// unitOf returns the unit of a sport's distances in the rounded column.
func (p distancePair) unitOf(s sport) notation.Unit {
	if s == swim {
		return s.smallUnit(p.unit)
	}
	return p.unit
}

// possibleValues returns a cell's value with each decimal mark that it can have.
func possibleValues(text []byte) (values []float64) {
	for _, mark := range []byte(".,") {
		if value, ok := cell.ParseDecimal(cell.Trim(text), mark); ok {
			values = append(values, value.Float())
		}
	}
	return values
}

// isNear reports whether one of some rounded values in a unit could be one of some distances in metres.
func isNear(rounded []float64, unit notation.Unit, metres []float64) bool {
	metresPerUnit := metresIn(unit)
	for _, value := range rounded {
		for _, exact := range metres {
			if math.Abs(value*metresPerUnit-exact) <= metresPerUnit/roundedParts+exact/driftParts {
				return true
			}
		}
	}
	return false
}
