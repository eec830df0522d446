package watch

import (
	"math"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/input"
)

// twins are two columns of one header that give each distance: rounded to a large unit, and in metres.
type twins struct {
	rounded, metres int
	// unit is that of the rounded column. It is 0 if there are no twins.
	unit cell.Unit
}

// ChooseDistance takes the column in metres, if the candidates are twins or one of them.
func ChooseDistance(t *columns.Table, candidates []int) ([]int, error) {
	pair := candidates
	if len(pair) == 1 {
		pair = t.Namesakes(pair[0])
	}
	found := findTwins(t, pair)
	switch {
	case found.unit == 0:
		return candidates, nil
	// A watch's export has dates, or only one runner.
	case len(candidates) > 1 && t.Origin("runner").Columns != nil && !t.Origin("date").IsGiven():
		return []int{found.metres, found.rounded}, nil
	}
	return []int{found.metres}, nil
}

// twinsOf returns the twins that ChooseDistance found.
func twinsOf(t *columns.Table) twins {
	if s := t.Origin("distance"); !s.Flagged {
		if found := findTwins(t, t.Namesakes(s.Columns[0])); found.metres == s.Columns[0] {
			return found
		}
	}
	return twins{}
}

func findTwins(t *columns.Table, pair []int) twins {
	if len(pair) != 2 || slices.ContainsFunc(pair, func(column int) bool { return cell.ParseUnit(t.Note(column)) != 0 }) {
		return twins{}
	}
	// The later column is tried first, since it is the one to take if they are equal.
	for _, order := range [][2]int{{pair[0], pair[1]}, {pair[1], pair[0]}} {
		for _, unit := range []cell.Unit{cell.Kilometre, cell.Mile} {
			if found := (twins{order[0], order[1], unit}); found.agree(t.Sample) {
				return found
			}
		}
	}
	return twins{}
}

func (w twins) agree(rows []*input.Record) bool {
	same, different, hasGap := 0, 0, false
	for _, r := range rows {
		switch coarse, fine := readings(r.Cell(w.rounded)), readings(r.Cell(w.metres)); {
		case len(coarse) == 0 || coarse[0] == 0:
		case len(fine) == 0:
			hasGap = true
		// Swims are in metres or yards in both columns.
		case isNear(coarse, w.unit, fine), isNear(coarse, cell.Metre, fine), isNear(coarse, cell.Yard, fine):
			same++
		default:
			different++
		}
	}
	return same > 4*different || same+different == 0 && !hasGap
}

// readings returns a cell's value with each decimal mark that it can have.
func readings(b []byte) (values []float64) {
	for _, mark := range []byte(".,") {
		if d, ok := cell.ParseDecimal(cell.Trim(b), mark); ok {
			values = append(values, d.Float())
		}
	}
	return values
}

// isNear allows for a distance that was cut to two decimals.
func isNear(values []float64, unit cell.Unit, metres []float64) bool {
	size := float64(unit) / float64(cell.Metre)
	return slices.ContainsFunc(values, func(value float64) bool {
		return slices.ContainsFunc(metres, func(m float64) bool { return math.Abs(value*size-m) <= size/100+m/200 })
	})
}

// unitOf returns the unit of a type's distances in the rounded column.
func (w twins) unitOf(a *activity) cell.Unit {
	if a.kind == swim {
		return smallUnit(a, w.unit)
	}
	return w.unit
}
