package totals

import (
	"strings"

	"github.com/tally/tally/store/internal/calendar"
)

// Bests returns a total of bests for each runner and type that has a workout with a distance, in no order. If By has
// Weekday, there is one for each of those too. Of the query it reads only that, Period and Only. A key may come more
// than once, and the better figures then hold. It is right after any edit.
func (s *Snapshot) Bests(q Query) ([]Total, error) {
	state, err := s.State(Diary.Name)
	if err != nil {
		return nil, err
	}
	a := &bestsAnswer{query: q}
	switch {
	case !state.IsTrusted():
		err = a.scan(s, rowSet{log: Diary, rows: Diary.allRows()}, a.count)
	case q.Period.IsSet() || q.By.hasAny(Weekday):
		err = a.scan(s, uneditedIn(Diary, state, q.Period), a.count)
	default:
		err = a.addStored(s, state)
	}
	if err == nil && state.IsTrusted() && state.Edited {
		err = a.scan(s, rowSet{log: Diary, rows: Diary.rowsAfterEdits(state)}, a.count)
	}
	for key, g := range a.counted.finished {
		a.add(key, g.sums)
	}
	return a.totals, err
}

// bestsAnswer gathers the bests of a query. It may count a workout twice, which changes no best.
type bestsAnswer struct {
	query   Query
	counted groups[bestKey]
	totals  []Total
}

type bestKey struct {
	names   groupKey
	weekday int
}

// scan visits those of some workouts that have a distance, and that the query wants.
func (a *bestsAnswer) scan(s *Snapshot, set rowSet, visit func(member)) error {
	rows, err := s.find(set, a.query.Period)
	if err != nil {
		return err
	}
	rows.condition = rows.withOnly(a.query.Only) + " AND " + bestsTable.members
	return scanMembers(s.tx, rows, a.query.By.hasAny(Weekday), visit)
}

// addStored adds the stored bests. Those of a group that may have lost a workout are found from its rows instead.
func (a *bestsAnswer) addStored(s *Snapshot, state State) error {
	touched := map[groupKey]bool{}
	if state.Edited {
		before := rowSet{log: Diary, rows: Diary.rowsBeforeEdits()}
		if err := a.scan(s, before, func(workout member) { touched[namesOf(workout)] = true }); err != nil {
			return err
		}
	}
	recounted := storedGroups{}
	conditions := append(isSelected(a.query.Only, Diary.Columns), "true")
	err := bestsTable.scan(s.tx, strings.Join(conditions, " AND "), func(names groupKey, g group) {
		if touched[names] {
			recounted[names] = g
		} else {
			a.add(bestKey{names: names}, g.sums)
		}
	})
	if err != nil {
		return err
	}
	return scanMembersOf(s.tx, Diary, recounted, a.count)
}

func (a *bestsAnswer) count(workout member) {
	key := bestKey{names: namesOf(workout)}
	if a.query.By.hasAny(Weekday) {
		if workout.date == "" {
			return
		}
		key.weekday = calendar.Weekday(workout.date)
	}
	bestsTable.add(a.counted.of(key), workout)
}

func (a *bestsAnswer) add(of bestKey, sums Sums) {
	key := Key{Names: [2]string{of.names.first, of.names.other}, Weekday: of.weekday}
	a.totals = append(withRoom(a.totals), Total{Key: key, Sums: sums})
}
