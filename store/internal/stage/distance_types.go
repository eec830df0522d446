package stage

import (
	"fmt"
	"maps"
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/store/internal/input"

	"bytes"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
)

// sport is what the name of a type says about how far it can go.
type sport uint8

const (
	otherSport sport = iota
	swim
	track
	ride
	onFoot
)

var (
	swims  = language.About(language.Swims)
	tracks = language.About(language.Tracks)
	rides  = language.About(language.Rides)
	walks  = language.About(language.OnFoot)
)

func sportOf(name string) sport {
	switch {
	case swims.Within(name):
		return swim
	case rides.Within(name):
		return ride
	case tracks.Within(name):
		return track
	case walks.Within(name):
		return onFoot
	}
	return otherSport
}

// hasSmallUnit reports whether watches write the sport in metres or yards.
func (s sport) hasSmallUnit() bool { return s == swim || s == track }

// isFar reports whether a number is too many kilometres or miles for one outing.
func (s sport) isFar(text []byte, floor int64) bool {
	switch s {
	case swim:
		return floor >= 50
	case track:
		// A day's race on a track passes 300 km, but a watch gives that a fraction.
		return floor >= 400 || floor >= 100 && !bytes.ContainsAny(text, ".,")
	case ride:
		return floor >= 5000
	default:
		return floor >= 1000
	}
}

// activity watches the distances of one type that have no unit of their own.
type activity struct {
	name  string
	sport sport
	// unit is what a flag gives this type, or 0.
	unit cell.Unit

	// Of the values above zero: how many there are, how many are too far as
	// kilometres, and how many are too short and too fine as metres.
	count, far, short    int
	firstFar, firstShort cell.Example
	// lastBeyond is the last line whose value no row may hold as kilometres.
	lastBeyond int
}

func newActivity(name string, unit cell.Unit) *activity {
	return &activity{name: name, sport: sportOf(name), unit: unit}
}

func (a *activity) watch(line int, text []byte, value cell.Decimal) {
	floor := value.Floor()
	if floor > cell.MaxDistance/1000 {
		// A bad row is parsed a second time, and must count once.
		if line <= a.lastBeyond {
			return
		}
		a.lastBeyond = line
	}
	if value.Digits <= 0 {
		return
	}
	a.count++
	if a.sport.isFar(text, floor) {
		a.far++
		a.firstFar.KeepFirst(line, text)
	} else if floor < shortMetres && value.Scale > 0 {
		a.short++
		a.firstShort.KeepFirst(line, text)
	}
}

func (a *activity) isMostlyFar() bool { return a.far*2 > a.count }

func (a *activity) isMostlyShort() bool {
	return a.short*2 > a.count && (a.sport == ride || a.sport == onFoot)
}

var symbols = map[cell.Unit]string{cell.Metre: "m", cell.Kilometre: "km", cell.Mile: "mi", cell.Yard: "yd"}

// unitFlags returns the flags that give each type the small unit that goes with a large one.
func unitFlags(types []*activity, large cell.Unit) string {
	var flags []string
	for _, a := range types {
		small := cell.Metre
		if large == cell.Mile && a.sport == swim {
			small = cell.Yard
		}
		flags = append(flags, unitFlag(a.name, small))
	}
	return strings.Join(flags, " ")
}

func unitFlag(name string, unit cell.Unit) string {
	return "--unit " + shellQuote(name+"="+symbols[unit])
}

// misspeltTypes warns of a type in --unit that the file lacks. A type may be
// absent for weeks, so only one that resembles another is worth a warning.
func misspeltTypes(units map[string]cell.Unit, types map[uint64]*activity) (notes []input.Error) {
	absent := maps.Clone(units)
	delete(absent, "")
	var withoutUnit []string
	for _, a := range types {
		delete(absent, cell.Key(a.name))
		if a.unit == 0 {
			withoutUnit = append(withoutUnit, a.name)
		}
	}
	slices.Sort(withoutUnit)
	for _, key := range slices.Sorted(maps.Keys(absent)) {
		for _, name := range withoutUnit {
			if resembles(key, cell.Key(name)) {
				notes = append(notes, input.Error{Cause: fmt.Sprintf("--unit names the type %q, which the file lacks; it has %q", key, name)})
			}
		}
	}
	return notes
}

func resembles(key, other string) bool {
	return strings.Contains(other, key) || strings.Contains(key, other) || levenshtein.ComputeDistance(key, other) <= len(key)/4
}
