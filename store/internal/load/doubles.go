package load

import (
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/workout"
)

// This file finds the workouts that were stored twice because an alias came after both their files.

// mostRivals is how many of a day's next longer workouts each is compared with. It bounds the work for a crowded day.
const mostRivals = 20

// Doubles returns, for each two exports, the workouts that both have stored under different names which count as one
// runner or type. It finds none for a name of any other kind.
func Doubles(t *db.Tx, kind, name string) ([]api.Doubles, error) {
	if kind != names.Runner && kind != names.Type {
		return nil, nil
	}
	keys := map[string]map[string]string{}
	for _, k := range []string{names.Runner, names.Type} {
		identities, err := names.Identities(t, k, []string{name})
		if err != nil {
			return nil, err
		}
		keys[k] = identities
	}
	if err := partTeams(t, keys[names.Runner]); err != nil {
		return nil, err
	}
	joined := keys[kind][name]
	maps.DeleteFunc(keys[kind], func(_, key string) bool { return key != joined })
	runners, types := keys[names.Runner], keys[names.Type]
	workouts, err := ledger.Workouts(t, slices.Collect(maps.Keys(runners)), slices.Collect(maps.Keys(types)))
	if err != nil {
		return nil, err
	}

	type runnersDay struct{ runner, date string }
	var days []runnersDay
	byDay := map[runnersDay][]ledger.Workout{}
	for _, w := range workouts {
		day := runnersDay{runners[w.Runner], w.Date}
		if byDay[day] == nil {
			days = append(days, day)
		}
		byDay[day] = append(byDay[day], w)
	}
	f := &doublesFinder{kind: kind, target: cell.Key(name), types: types, indexes: map[[2]int64]int{}}
	for _, day := range days {
		f.pair(byDay[day])
	}
	return f.found, nil
}

// partTeams gives each runner a key of their own, if theirs is that of a name which no row has. As in a load, such a
// name may be a team's, whose members run together.
func partTeams(t *db.Tx, keys map[string]string) error {
	inRows, err := names.InUse(t, names.Runner)
	hasRows := map[string]bool{}
	for _, spelling := range inRows {
		hasRows[cell.Key(spelling)] = true
	}
	for spelling, key := range keys {
		if !hasRows[key] {
			keys[spelling] = cell.Key(spelling)
		}
	}
	return err
}

// doublesFinder counts the doubles of one name.
type doublesFinder struct {
	// target is the key of the name, which is of that kind.
	kind, target string
	// types has the same key for the types that count as one.
	types map[string]string

	found []api.Doubles
	// indexes has the place in found of each two exports, the earlier first.
	indexes map[[2]int64]int
}

// pair takes one runner's workouts of a day, by distance. Each is paired with at most one other.
func (f *doublesFinder) pair(day []ledger.Workout) {
	isPaired := make([]bool, len(day))
	for i := range day {
		for j := i + 1; j < len(day) && j <= i+mostRivals && !isPaired[i]; j++ {
			if !isPaired[j] && f.areOne(day[i], day[j]) {
				isPaired[i], isPaired[j] = true, true
				f.count(day[i], day[j])
			}
		}
	}
}

func (f *doublesFinder) areOne(a, b ledger.Workout) bool {
	if a.Export == b.Export || f.keyOf(a) == f.keyOf(b) {
		return false
	}
	p := workout.Pair{A: recordOf(a), B: recordOf(b), TwoClocks: a.Clock != b.Clock}
	isOneSport := f.types[a.Type] == f.types[b.Type]
	return p.Overlap() || p.DifferByZone() || (isOneSport && p.AgreeWithoutStart())
}

// keyOf returns the key of a workout's runner or type, as its file spelt that.
func (f *doublesFinder) keyOf(w ledger.Workout) string {
	if f.kind == names.Runner {
		return cell.Key(w.Runner)
	}
	return cell.Key(w.Type)
}

func (f *doublesFinder) count(a, b ledger.Workout) {
	exports := [2]int64{min(a.Export, b.Export), max(a.Export, b.Export)}
	if _, isKnown := f.indexes[exports]; !isKnown {
		if f.keyOf(a) == f.target {
			a, b = b, a
		}
		f.indexes[exports] = len(f.found)
		f.found = append(f.found, api.Doubles{Files: [2]string{a.Path, b.Path}})
	}
	f.found[f.indexes[exports]].Workouts++
}

func recordOf(w ledger.Workout) workout.Record {
	return workout.Record{
		Second: w.Second, HasStart: w.Second >= 0, Seconds: w.Seconds, Metres: float64(w.Metres), Step: w.DistanceStep,
	}
}
