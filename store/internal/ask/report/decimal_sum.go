package report

import (
	"math/big"
	"strconv"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
)

const (
	// floatDigits is how many decimal digits any float holds. Read to so many, 0.1 is just a tenth.
	floatDigits = 15
	// surePlaces is how many places of a sum of miles are right. No float holds a metre in miles, so a sum that is
	// truly a half may lie below that in its later places.
	surePlaces = 9
)

// decimalSum adds figures as the decimals that they stand for, so that 0.1 and 0.2 make 0.3. Its zero value is 0.
type decimalSum struct {
	known big.Rat
	// hasNull and hasAmount say whether a term was NULL, and whether one was a number other than 0.
	hasNull, hasAmount bool
}

// decimalOf returns the sum of one figure. It reports false unless that is a finite number or NULL.
func decimalOf(figure db.Value) (*decimalSum, bool) {
	s := &decimalSum{}
	switch figure.Kind {
	case api.Null:
		s.hasNull = true
	case api.Integer:
		s.known.SetInt64(figure.Integer)
	case api.Real:
		if _, ok := s.known.SetString(strconv.FormatFloat(figure.Real, 'g', floatDigits, 64)); !ok {
			return nil, false
		}
	default:
		return nil, false
	}
	s.hasAmount = s.known.Sign() != 0
	return s, true
}

func (s *decimalSum) add(term *decimalSum) {
	s.known.Add(&s.known, &term.known)
	s.hasNull = s.hasNull || term.hasNull
	s.hasAmount = s.hasAmount || term.hasAmount
}

// isUnknown reports whether the sum is NULL. A kiosk whose sales have no revenue took something unknown, and the months
// in which it was closed do not make that 0.
func (s *decimalSum) isUnknown() bool { return s.hasNull && !s.hasAmount }

// asInteger returns the sum as an INTEGER if that can hold it, and otherwise as a REAL.
func (s *decimalSum) asInteger() db.Value {
	if !s.known.IsInt() || !s.known.Num().IsInt64() {
		return s.asReal()
	}
	return db.Int(s.known.Num().Int64())
}

func (s *decimalSum) asReal() db.Value { return realOf(&s.known) }

// inHundredths returns the sum with a half rounded away from zero.
func (s *decimalSum) inHundredths() db.Value {
	return realOf(roundedTo(2, roundedTo(surePlaces, &s.known)))
}

func roundedTo(places int, x *big.Rat) *big.Rat {
	rounded, _ := new(big.Rat).SetString(x.FloatString(places))
	return rounded
}

func realOf(x *big.Rat) db.Value {
	nearest, _ := x.Float64()
	return db.Value{Kind: api.Real, Real: nearest}
}
