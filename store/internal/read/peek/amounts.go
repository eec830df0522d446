package peek

import (
	"math"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
)

// AmountFunc returns a record's scoops, metres or views as they are written, and whether it has any.
// They are in thousandths, as scoops are stored. Any fraction counts towards its subtotal, even in a bad row.
type AmountFunc func(*record.Record) (thousandths int64, ok bool)

const (
	// One is a whole scoop, metre or view, in thousandths.
	One = cell.PerScoop
	// BeyondAnySum is the amount of a formula that has no result. Larger numbers are cut down to it, so that they
	// do not overflow.
	BeyondAnySum = 1 << 58
)

// Thousandths converts a number, within BeyondAnySum of zero.
func Thousandths(n float64) int64 {
	return int64(max(min(math.Round(One*n), BeyondAnySum), -BeyondAnySum))
}

// Counts returns an AmountFunc that adds up the columns of an origin. It allows more than one row may hold.
// It reads as numbers would at the time, and leaves numbers unchanged.
func Counts(origin *columns.Origin, numbers *notation.Numbers) AmountFunc {
	return func(r *record.Record) (sum int64, hasAny bool) {
		for _, column := range origin.Columns {
			text := cell.Trim(r.Cell(column))
			kind := r.Kind(column)
			if n, isPlain := cell.Digits(text); isPlain && len(text) <= mostPlainDigits {
				sum += n * One
				hasAny = true
				continue
			}
			if kind == record.NoValue {
				return BeyondAnySum, true
			}
			scratch := *numbers
			if n, err := scratch.Read(notation.NoLine, text, kind == record.Number); err == nil {
				sum += Thousandths(n.Float())
				hasAny = true
			}
		}
		return sum, hasAny
	}
}

// mostPlainDigits bounds a shortcut for the usual count, so that it cannot overflow. It changes no result.
const mostPlainDigits = 9
