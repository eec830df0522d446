package show

import "strconv"

// PlacesNeeded has Figure give a number as many places as it needs.
const PlacesNeeded = -1

// Figure returns a number for people: to so many places, with commas between its thousands.
func Figure(n float64, places int) string {
	return groupThousands(strconv.FormatFloat(n, 'f', places, 64))
}
