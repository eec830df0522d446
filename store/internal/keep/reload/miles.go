package reload

import (
	"math"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file notices a file of workouts that is in miles and was read as kilometres, or the other way round. A watch's
// export does not name its unit, and its owner can change that at any time.

const (
	kmPerMile = 1.609344
	// mileSlack allows for distances that are rounded to a tenth.
	mileSlack = 0.02
)

// rescaling counts the workouts that the file has in common with stored ones.
type rescaling struct {
	paired int64
	// byAMile counts those whose two distances are as a mile to a kilometre, and other is the version of one of them.
	byAMile int64
	other   *Version
}

// noteDistances takes one of the file's rows, and the stored one that it is paired with.
func (d *decision) noteDistances(given, stored *match.Row) {
	a, b := float64(given.Quantity()), float64(stored.Quantity())
	if d.Table != tables.Diary || a <= 0 || b <= 0 {
		return
	}
	d.rescaling.paired++
	if math.Abs(max(a, b)/min(a, b)/kmPerMile-1) <= mileSlack {
		d.rescaling.byAMile++
		d.rescaling.other = d.versionOf[stored.StatedBy]
	}
}

// askOfUnit asks if that holds for most of them, and for more than a few that may have been corrected.
func (d *decision) askOfUnit() {
	r := d.rescaling
	isAnswered := d.Mode != api.Recognise || d.plan.Anew
	if !isAnswered && r.byAMile > fewRows && 2*r.byAMile > r.paired {
		d.plan.explain(r.other, "most workouts that %s has too differ from it as miles do from kilometres")
		d.plan.Question = &Question{Kind: OtherUnit, Other: r.other}
	}
}
