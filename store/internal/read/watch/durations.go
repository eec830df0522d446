package watch

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// These are in seconds.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

// fullColons is how many colons H:MM:SS has. With fewer, a duration does not show its unit.
const fullColons = 2

// These limits show by a workout's distance that its duration is in another unit.
const (
	// mostMetresPerSecond is beyond any workout, but minutes that are taken for seconds make even a slow swim faster.
	mostMetresPerSecond = 40
	// usualMetresPerSecond is a run's speed. Swims and rides are far nearer to it than one unit is to the next.
	usualMetresPerSecond = 3
	// Milliseconds that are taken for seconds make a workout last over longestWorkout, and make even a fast ride take
	// over mostSecondsPerMetre.
	longestWorkout      = day
	mostSecondsPerMetre = 50
	// A spreadsheet makes 27:30:00 of a typed 27:30. A run of over four minutes then lasts over longestSlowWorkout, and
	// takes over slowSecondsPerMetre, which is slower than any walk.
	longestSlowWorkout  = 4 * hour
	slowSecondsPerMetre = 5
)

// KnownDurations is what earlier passes over a file have shown of its durations.
// Its zero value is that of the first pass.
type KnownDurations struct {
	// misfit is the first duration that did not fit its distance, if most did not. None is then stored.
	misfit notation.Example
	// likelyUnit is the value of --duration-unit with which that one would fit, or "".
	likelyUnit string
}

// Durations reads a diary's durations, during one pass.
type Durations struct {
	known  *KnownDurations
	places []durationPlace
	// fits and misfits count the records that also have a distance.
	fits, misfits int
	firstMisfit   notation.Example
	likelyUnit    string
}

// NewDurations starts a pass over a diary. Unless a flag gives the origin of its durations, it chooses that and sets it
// in the table. likelyMark is the decimal mark to go by if the durations prove none.
func NewDurations(
	table *columns.Table, known *KnownDurations, options Options, likelyMark notation.Reading,
) *Durations {
	d := &Durations{known: known}
	origin := table.Origin("duration")
	if known.misfit.Found() {
		*origin = columns.Origin{IsGivenUp: true}
		return d
	}
	if origin.AreAlternatives {
		for _, column := range origin.Columns {
			single := columns.Origin{Columns: []int{column}, Note: table.UnitOrNote(column, IsTimeUnit)}
			d.places = append(d.places, newDurationPlace(table, single, options, likelyMark))
		}
		return d
	}
	if origin.Flagged {
		d.places = append(d.places, newDurationPlace(table, *origin, options, likelyMark))
		return d
	}
	// The columns of an earlier pass are given up first, since only unread ones can be chosen.
	*origin = columns.Origin{}
	var descriptions []string
	for _, place := range chooseDurations(table) {
		single := columns.Origin{Columns: place.Columns, Note: table.UnitOrNote(place.Columns[0], IsTimeUnit)}
		d.places = append(d.places, newDurationPlace(table, single, options, likelyMark))
		descriptions = append(descriptions, table.Describe(&single))
		origin.Columns = append(origin.Columns, place.Columns...)
		origin.Why = cmp.Or(origin.Why, place.Why)
	}
	origin.Description = strings.Join(descriptions, ", else ")
	return d
}

// Read returns the seconds of the first of a record's durations that is not 0. If there is none it returns 0, with the
// error of the first that cannot be read. It also fails for a duration that does not fit the record's metres.
func (d *Durations) Read(r *record.Record, metres int64) (int64, error) {
	var firstErr error
	for _, place := range d.places {
		seconds, text, err := place.read(r)
		if seconds <= 0 {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		if err := d.check(r.Line, text, seconds, metres); err != nil {
			return 0, err
		}
		return seconds, nil
	}
	return 0, firstErr
}

// check refuses a duration that its distance shows to be in another unit.
func (d *Durations) check(line int, text []byte, seconds, metres int64) error {
	if metres <= 0 {
		return nil
	}
	colons := bytes.Count(text, []byte(":"))
	if colons < fullColons && !isPossible(seconds, metres) {
		d.misfits++
		d.firstMisfit.KeepFirst(line, text)
		if d.likelyUnit == "" {
			d.likelyUnit = likelyUnit(text, metres)
		}
		return fmt.Errorf("%s does not fit its distance, so write it as H:MM:SS", cell.Quote(text))
	}
	if colons == fullColons && areMinutesAsHours(seconds, metres) {
		const cause = "%s looks like minutes that a spreadsheet took for hours, so write it as 0:MM:SS"
		return fmt.Errorf(cause, cell.Quote(text))
	}
	d.fits++
	return nil
}

func isPossible(seconds, metres int64) bool {
	isTooFast := metres > mostMetresPerSecond*seconds
	isTooSlow := seconds > longestWorkout && seconds > mostSecondsPerMetre*metres
	return !isTooFast && !isTooSlow
}

// timeUnits are the values of --duration-unit.
var timeUnits = []string{"ms", "s", "min", "h"}

// likelyUnit returns the unit in which a duration comes nearest to a run's over some metres. It returns "" if the
// duration is possible in none.
func likelyUnit(text []byte, metres int64) string {
	likeliest := ""
	leastGap := math.Inf(1)
	for _, name := range timeUnits {
		seconds, err := new(notation.Durations).Read(text, false, notation.TimeUnitNamed(name))
		if err != nil || !isPossible(seconds, metres) {
			continue
		}
		gap := math.Abs(math.Log(float64(metres) / float64(seconds) / usualMetresPerSecond))
		if gap < leastGap {
			likeliest = name
			leastGap = gap
		}
	}
	return likeliest
}

func areMinutesAsHours(seconds, metres int64) bool {
	return seconds%minute == 0 && seconds > longestSlowWorkout && seconds > slowSecondsPerMetre*metres
}

// Learn ends a pass, and reports whether its durations must be dropped, since most cannot be in the unit that they were
// read in.
func (d *Durations) Learn() bool {
	if d.misfits <= d.fits {
		return false
	}
	d.known.misfit = d.firstMisfit
	d.known.likelyUnit = d.likelyUnit
	return true
}

// Notes warns if the durations were dropped.
func (d *Durations) Notes() []problem.Problem {
	misfit := d.known.misfit
	if !misfit.Found() {
		return nil
	}
	const cause = "no duration is stored, since values like %q do not fit their distances"
	note := problem.Problem{Line: misfit.Line, Cause: fmt.Sprintf(cause, misfit.Text)}
	if flags := d.Guessed(); flags != nil {
		note.Remedies = []problem.Remedy{problem.ChoiceOfFlags("if that is their unit", flags)}
	}
	return []problem.Problem{note}
}

// Guessed returns the flag with which dropped durations would fit, or nil.
func (d *Durations) Guessed() []problem.Flag {
	if d.known.likelyUnit == "" {
		return nil
	}
	return []problem.Flag{{Name: "duration-unit", Value: d.known.likelyUnit}}
}
