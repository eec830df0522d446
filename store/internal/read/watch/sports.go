package watch

import (
	"bytes"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/notation"
)

// sport is what the name of a type says about how far it can go.
type sport uint8

const (
	swim sport = iota
	ride
	track
	onFoot
	otherSport
)

// sportWords are parts of a type's name. The first sport that has one is taken, so Track Running is on a track.
var sportWords = [...]language.List{
	swim:   language.About("swims"),
	ride:   language.About("rides"),
	track:  language.About("tracks"),
	onFoot: language.About("on foot"),
}

// tooFarFor gives the kilometres or miles that no single outing of a sport reaches, long races included.
var tooFarFor = [...]int64{swim: 50, ride: 5000, track: 400, onFoot: 1000, otherSport: 1000}

// shortestSprint is the least whole number that is taken for metres on a track. A day's race there passes 300 km,
// but a watch gives that a fraction.
const shortestSprint = 100

func sportOf(typeName string) sport {
	for s, words := range sportWords {
		if words.OccursIn(typeName) {
			return sport(s)
		}
	}
	return otherSport
}

// isTooFar reports whether a number, with its text, is too many kilometres or miles for one outing.
func (s sport) isTooFar(text []byte, value cell.Decimal) bool {
	whole := value.Floor()
	isSprint := s == track && whole >= shortestSprint && !hasMark(text)
	return isSprint || whole >= tooFarFor[s]
}

// hasSmallUnit reports whether watches write the sport in metres or yards, whatever they are set to.
func (s sport) hasSmallUnit() bool { return s == swim || s == track }

// smallUnit returns the small unit that a watch would take for the sport, if it is set to a large one.
func (s sport) smallUnit(large notation.Unit) notation.Unit {
	if s == swim && large == notation.Mile {
		return notation.Yard
	}
	return notation.Metre
}

func isSameSport(typeName, other string) bool {
	common := language.Sport(typeName)
	return common != "" && common == language.Sport(other)
}

// hasMark reports whether a number is written with a point or a comma.
func hasMark(text []byte) bool { return bytes.ContainsAny(text, ".,") }
