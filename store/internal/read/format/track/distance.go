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

// parsePosition takes degrees.
func parsePosition(latitude, longitude string) (position, error) {
	north, isLatitude := parseAngle(latitude, 90)
	east, isLongitude := parseAngle(longitude, 180)
	if !isLatitude || !isLongitude {
		return position{}, errors.New("a point is not on the globe")
	}
	return position{latitude: north, longitude: east}, nil
}

// parseAngle turns degrees into radians, and reports whether they are a number within the limit on either side of 0.
func parseAngle(text string, limit float64) (radians float64, ok bool) {
	degrees, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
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

// odometer adds up the steps between positions.
type odometer struct {
	metres     float64
	latest     position
	hasStarted bool
}

func (o *odometer) moveTo(here position) {
	if !o.hasStarted {
		o.hasStarted = true
		o.latest = here
		return
	}
	step := here.metresFrom(o.latest)
	isFar := step > maxMetresFromZero
	if isFar && here.isZero() {
		return
	}
	isFirstFix := isFar && o.latest.isZero()
	if !isFirstFix {
		o.metres += step
	}
	o.latest = here
}
