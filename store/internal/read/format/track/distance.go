package track

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

const earthRadiusMetres = 6_371_000

// position is a place on the globe, in radians.
type position struct{ latitude, longitude float64 }

// placedAt returns the point at a latitude and a longitude, in degrees. If both are blank, as they are indoors, the
// point has no position.
func placedAt(latitude, longitude string) (point, error) {
	latitude, longitude = strings.TrimSpace(latitude), strings.TrimSpace(longitude)
	if latitude == "" && longitude == "" {
		return point{}, nil
	}
	north, isLatitude := parseAngle(latitude, 90)
	east, isLongitude := parseAngle(longitude, 180)
	if !isLatitude || !isLongitude {
		return point{}, errors.New("a point is not on the globe")
	}
	return point{position: position{latitude: north, longitude: east}, hasPosition: true}, nil
}

// parseAngle turns degrees into radians, and reports whether they are a number within the limit on either side of 0.
func parseAngle(text string, limit float64) (radians float64, ok bool) {
	degrees, err := strconv.ParseFloat(text, 64)
	return degrees * math.Pi / 180, err == nil && math.Abs(degrees) <= limit
}

func (p position) isZero() bool { return p == position{} }

// metresFrom returns the distance over the ground, by the haversine formula.
func (p position) metresFrom(q position) float64 {
	north := math.Sin((p.latitude - q.latitude) / 2)
	east := math.Sin((p.longitude - q.longitude) / 2)
	haversine := north*north + math.Cos(p.latitude)*math.Cos(q.latitude)*east*east
	return 2 * earthRadiusMetres * math.Asin(math.Sqrt(min(haversine, 1)))
}

// maxMetresFromZero is the longest step to or from 0°, 0° that is believed. A device with no fix may write zeros,
// and that place is much further than this from any land.
const maxMetresFromZero = 100_000

// odometer measures the steps between positions.
type odometer struct {
	latest     position
	hasStarted bool
}

// moveTo returns the metres from the latest position, and whether this one is believed.
func (o *odometer) moveTo(here position) (metres float64, isFix bool) {
	if !o.hasStarted {
		o.hasStarted = true
		o.latest = here
		return 0, true
	}
	metres = here.metresFrom(o.latest)
	isFar := metres > maxMetresFromZero
	if isFar && here.isZero() {
		return 0, false
	}
	if isFirstFix := isFar && o.latest.isZero(); isFirstFix {
		metres = 0
	}
	o.latest = here
	return metres, true
}
