package watch

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

const (
	// mostTypes bounds how many types are remembered. A column with more holds titles, which seldom repeat.
	mostTypes = 1000
	// shortMetres tells the units apart: few workouts are under so many metres, and most are under so many kilometres.
	shortMetres = 200
	// fewestWholeKilometres is how many whole numbers under shortestLap show that a run or ride is not in metres. One
	// or two may be of a watch that was started by mistake.
	fewestWholeKilometres = 3
)

// workoutType is one type of a diary, with what has been seen of its distances that have no unit of their own.
type workoutType struct {
	name  string
	sport sport
	// unit is what a flag gives this type, or 0.
	unit notation.Unit

	// count counts the distances above zero.
	count int
	// far counts those that are too far as kilometres, and short those that are too short as metres.
	far, short           int
	firstFar, firstShort notation.Example
	// whole counts those of the short ones that have no fraction.
	whole int
}

// see notes a distance, and reports whether it is too far as kilometres or miles.
func (t *workoutType) see(line int, text []byte, value cell.Decimal) (isTooFar bool) {
	if value.Digits <= 0 {
		return false
	}
	t.count++
	if t.sport.isTooFar(text, value) {
		t.far++
		t.firstFar.KeepFirst(line, text)
		return true
	}
	isShortAndWhole := value.Floor() < shortestLap && value.Scale <= 0
	if isShortAndWhole {
		t.whole++
	}
	if isShortAndWhole || (value.Floor() < shortMetres && value.Scale > 0) {
		t.short++
		t.firstShort.KeepFirst(line, text)
	}
	return false
}

func (t *workoutType) isMostlyFar() bool { return isMost(t.far, t.count) }

func (t *workoutType) isMostlyShort() bool {
	goesKilometres := t.sport == ride || t.sport == onFoot
	someHaveFractions := t.short > t.whole
	return goesKilometres && isMost(t.short, t.count) && (someHaveFractions || t.whole >= fewestWholeKilometres)
}

// workoutTypes holds the types that a diary has had.
type workoutTypes struct {
	// units is Options.Units.
	units  map[string]notation.Unit
	byName map[string]*workoutType
}

// named returns the type that has a name, which it adds if it is new.
func (all *workoutTypes) named(name string) *workoutType {
	if t := all.byName[name]; t != nil {
		return t
	}
	t := &workoutType{name: name, sport: sportOf(name), unit: all.flaggedUnit(name)}
	if len(all.byName) < mostTypes {
		all.byName[name] = t
	}
	return t
}

// flaggedUnit returns the unit that a flag gives a type, or 0. A flag for one spelling of a common sport holds for the
// others.
func (all *workoutTypes) flaggedUnit(name string) notation.Unit {
	if unit := all.units[cell.Key(name)]; unit != 0 {
		return unit
	}
	for _, key := range all.flaggedKeys() {
		if isSameSport(key, name) {
			return all.units[key]
		}
	}
	return 0
}

// flaggedKeys returns, in order, the keys of the types that flags name.
func (all *workoutTypes) flaggedKeys() []string {
	keys := slices.Sorted(maps.Keys(all.units))
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// where returns the types that pass a test, in the order of their names.
func (all *workoutTypes) where(test func(*workoutType) bool) (passed []*workoutType) {
	for _, name := range slices.Sorted(maps.Keys(all.byName)) {
		if t := all.byName[name]; test(t) {
			passed = append(passed, t)
		}
	}
	return passed
}
