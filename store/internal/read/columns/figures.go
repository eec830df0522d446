package columns

import (
	"math"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// Figures returns a column's number in each record of the Sample, without its currency or its unit of distance. It is
// NaN where there is none. These are for comparing columns, and are never stored. The caller must not change them.
func (t *Table) Figures(column int) []float64 {
	if figures, ok := t.figures[column]; ok {
		return figures
	}
	var money notation.Money
	money.Likely = notation.MarkShownBy(t.Values(column))
	figures := make([]float64, len(t.Sample))
	for i, r := range t.Sample {
		figures[i] = math.NaN()
		number, _ := notation.CutUnit(cell.Trim(r.Cell(column)))
		if value, err := money.Read(notation.NoLine, number, r.Kind(column) == record.Number); err == nil {
			figures[i] = value.Float()
		}
	}
	if t.figures == nil {
		t.figures = map[int][]float64{}
	}
	t.figures[column] = figures
	return figures
}
