package show

import (
	"fmt"
	"strconv"
)

// Plural returns a count with its noun: "1 row", "2 rows".
func Plural[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// PlacesNeeded has Figure give a number as many places as it needs.
const PlacesNeeded = -1

// Figure returns a number for people: to so many places, with commas between its thousands.
func Figure(n float64, places int) string {
	return groupThousands(strconv.FormatFloat(n, 'f', places, 64))
}
