package columns

import (
	"github.com/tally/tally/store/problem"
)

// MapWay is MapRemedy.
//
//go:fix inline
func MapWay(before, field string, column int) problem.Remedy { return MapRemedy(before, field, column) }
