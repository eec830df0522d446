package cell

import "time"

// Word is LowerCase.
//
//go:fix inline
func Word(s string) string { return LowerCase(s) }

// Glance is GuessDate.
//
//go:fix inline
func Glance(b []byte) Moment { return GuessDate(b) }

// ParseUnit is UnitNamed.
//
//go:fix inline
func ParseUnit(s string) Unit { return UnitNamed(s) }

// ParseTimeUnit is TimeUnitNamed.
//
//go:fix inline
func ParseTimeUnit(s string) time.Duration { return TimeUnitNamed(s) }

// Cents is the function Cents.
//
//go:fix inline
func (d Decimal) Cents(count int64) (int64, bool) { return Cents(d, count) }
