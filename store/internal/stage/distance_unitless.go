package stage

import (
	"bytes"

	"github.com/tally/tally/store/internal/cell"
)

// Few workouts are under shortMetres, and most are under so many kilometres.
const shortMetres = 200

// unitless watches the distances above zero that nothing gives a unit, and so are taken for metres.
type unitless struct {
	first cell.Example
	// short counts those under shortMetres.
	count, short int
	// These are set once a short value has a fraction, and once any other has.
	hasShortFraction, hasLongFraction bool
}

func (u *unitless) watch(line int, text []byte, value cell.Decimal) {
	if value.Digits <= 0 {
		return
	}
	u.count++
	u.first.KeepFirst(line, text)
	if value.Floor() >= shortMetres {
		u.hasLongFraction = u.hasLongFraction || value.Scale > 0
		return
	}
	u.short++
	// 10.00 is how a watch writes ten kilometres, and 100.0 how a program writes a sprint.
	if value.Scale > 0 || value.Digits < 50 && bytes.ContainsAny(text, ".,") {
		u.hasShortFraction = true
	}
}

func (u *unitless) isMostlyShort() bool { return u.short*2 > u.count && u.hasShortFraction }
