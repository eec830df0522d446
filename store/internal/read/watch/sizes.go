package watch

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"
)

// This file judges by their sizes whether distances can be in the unit that they were read in.

// Few workouts are under shortMetres, and most are under so many kilometres.
const shortMetres = 200

// kind is what the name of a type says about how far it can go.
type kind uint8

const (
	swim kind = iota
	ride
	track
	onFoot
	otherKind
)

var kindWords = [...]language.List{swim: language.About("swims"), ride: language.About("rides"), track: language.About("tracks"), onFoot: language.About("on foot")}

func kindOf(name string) (k kind) {
	for k < otherKind && !kindWords[k].Within(name) {
		k++
	}
	return k
}

// hasSmallUnit reports whether watches write the sport in metres or yards.
func (k kind) hasSmallUnit() bool { return k == swim || k == track }

// isFar reports whether a number is too many kilometres or miles for one outing.
func (k kind) isFar(text []byte, floor int64) bool {
	// A day's race on a track passes 300 km, but a watch gives that a fraction.
	limit := [...]int64{swim: 50, ride: 5000, track: 400, onFoot: 1000, otherKind: 1000}[k]
	return floor >= limit || k == track && floor >= 100 && !bytes.ContainsAny(text, ".,")
}

// activity watches the distances of one type that have no unit of their own.
type activity struct {
	name string
	kind kind
	// unit is what a flag gives this type, or 0.
	unit cell.Unit
	// Of the values above zero: how many there are, how many are too far as
	// kilometres, and how many are too short and too fine as metres.
	count, far, short    int
	firstFar, firstShort cell.Example
}

func (a *activity) watch(line int, text []byte, value cell.Decimal) (isFar bool) {
	if value.Digits <= 0 {
		return false
	}
	a.count++
	if isFar = a.kind.isFar(text, value.Floor()); isFar {
		a.far++
		a.firstFar.KeepFirst(line, text)
	} else if value.Floor() < shortMetres && value.Scale > 0 {
		a.short++
		a.firstShort.KeepFirst(line, text)
	}
	return isFar
}

func (a *activity) isMostlyFar() bool { return a.far*2 > a.count }

func (a *activity) isMostlyShort() bool {
	return a.short*2 > a.count && (a.kind == ride || a.kind == onFoot)
}

// sizes watches the distances above zero that nothing gives a unit.
type sizes struct {
	first cell.Example
	// short counts those under shortMetres.
	count, short int
	// These are set once a short value has a fraction, and once any other has.
	hasShortFraction, hasLongFraction bool
}

func (s *sizes) watch(line int, text []byte, value cell.Decimal) {
	if value.Digits <= 0 {
		return
	}
	s.count++
	s.first.KeepFirst(line, text)
	if value.Floor() >= shortMetres {
		s.hasLongFraction = s.hasLongFraction || value.Scale > 0
		return
	}
	s.short++
	// 10.00 is how a watch writes ten kilometres, and 100.0 how a program writes a sprint.
	s.hasShortFraction = s.hasShortFraction || value.Scale > 0 || value.Digits < 50 && bytes.ContainsAny(text, ".,")
}

// TooShort returns an error if values were taken for metres, and are plainly in a larger unit.
func (d *Distances) TooShort() error {
	far := d.activities((*activity).isMostlyFar)
	fault := &input.Error{Remedies: []problem.Remedy{
		{Before: "if they are kilometres, add", Flags: append([]problem.Flag{{Name: "unit", Value: "km"}}, unitFlags(far, cell.Kilometre)...)},
		{Before: "if they are miles, add", Flags: append([]problem.Flag{{Name: "unit", Value: "mi"}}, unitFlags(far, cell.Mile)...)},
	}}
	example := d.unitless.first
	switch short := d.activities((*activity).isMostlyShort); {
	case example.Found() && d.origin.Note != "":
		fault.Line, fault.Cause = example.Line, fmt.Sprintf("distance: the header says %q, which is not a unit that tally knows", d.origin.Note)
		fault.Remedies = []problem.Remedy{problem.WithFlag("if it is m, km, mi or yd, say so with", "unit", "UNIT")}
		return fault
	// Among metres with fractions, a walk of 35.2 is a watch started by mistake.
	case len(short) > 0 && d.common == 0 && !d.unitless.hasLongFraction:
		example = short[0].firstShort
	case d.unitless.short*2 <= d.unitless.count || !d.unitless.hasShortFraction:
		return nil
	}
	fault.Line, fault.Cause = example.Line, fmt.Sprintf("distance: no unit is given, and values like %q are plainly not metres", example.Text)
	return fault
}

// TooFar returns an error if a type was read in kilometres or miles, and is plainly in a smaller unit.
func (d *Distances) TooFar() error {
	far := d.activities((*activity).isMostlyFar)
	if len(far) == 0 || d.common < cell.Kilometre {
		return nil
	}
	a := far[0]
	return &input.Error{
		Line:  a.firstFar.Line,
		Cause: fmt.Sprintf("distance: %s %s is too far for %q, so that type seems to be in another unit", a.firstFar.Text, d.common, a.name),
		Remedies: []problem.Remedy{
			{Before: "add", Flags: unitFlags(far, d.common)},
			problem.WithFlag("if it really is so far, say so with", "unit", a.name+"="+d.common.String()),
		},
	}
}

// activities returns the types that pass a test, by name.
func (d *Distances) activities(test func(*activity) bool) (list []*activity) {
	for _, name := range slices.Sorted(maps.Keys(d.byType)) {
		if test(d.byType[name]) {
			list = append(list, d.byType[name])
		}
	}
	return list
}

// smallUnit returns the unit in which a watch that is set to a large one writes a type.
func smallUnit(a *activity, large cell.Unit) cell.Unit {
	if large == cell.Mile && a.kind == swim {
		return cell.Yard
	}
	return cell.Metre
}

func unitFlags(types []*activity, large cell.Unit) (flags []problem.Flag) {
	for _, a := range types {
		flags = append(flags, problem.Flag{Name: "unit", Value: a.name + "=" + smallUnit(a, large).String()})
	}
	return flags
}

// Notes warns of distances that were read as told, but probably not as meant.
func (d *Distances) Notes() (notes []input.Error) {
	if d.tiny.Found() {
		notes = append(notes, input.Error{
			Line: d.tiny.Line, Cause: fmt.Sprintf("distance: read %q as under ten metres", d.tiny.Text), Hint: "check its unit and its decimal mark",
		})
	}
	// A type may be absent for weeks, so only one that resembles another is worth a warning.
	for _, key := range slices.Sorted(maps.Keys(d.Units)) {
		present := d.activities(func(a *activity) bool { return cell.Key(a.name) == key || isSameSport(key, a.name) })
		similar := d.activities(func(a *activity) bool { return a.unit == 0 && resembles(key, cell.Key(a.name)) })
		if key != "" && present == nil && similar != nil {
			notes = append(notes, input.Error{
				Flag: problem.Flag{Name: "unit"}, Cause: fmt.Sprintf("names the type %q, which the file lacks; it has %q", key, similar[0].name),
			})
		}
	}
	return notes
}

func resembles(key, other string) bool {
	return strings.Contains(other, key) || strings.Contains(key, other) || levenshtein.ComputeDistance(key, other) <= len(key)/4
}
