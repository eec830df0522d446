package match

import (
	"iter"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
)

// List is some rows, by day. It is a view: its filters run each time that it is read. Its zero value is empty.
type List struct {
	sets []*rowsByDay
	days []cell.Day
	// filter is nil if every row passes.
	filter func(*Row) bool
}

func listOf(sets ...*rowsByDay) List {
	l := List{sets: sets}
	for _, set := range sets {
		l.days = slices.AppendSeq(l.days, maps.Keys(set.days))
	}
	slices.Sort(l.days)
	l.days = slices.Compact(l.days)
	return l
}

// ListOf returns a list of a few rows, which stay in memory.
func ListOf(rows ...Row) List {
	set := &rowsByDay{days: map[cell.Day]*rowsOfDay{}}
	for i := range rows {
		set.add(&rows[i])
	}
	return listOf(set)
}

// Concat joins lists as Collect returned them, with no filter. Within a day, the rows of the first come first.
func Concat(lists ...List) List {
	var sets []*rowsByDay
	for _, l := range lists {
		sets = append(sets, l.sets...)
	}
	return listOf(sets...)
}

// Days returns the days on which the list may have rows, in order.
func (l List) Days() []cell.Day { return l.days }

// HasDay reports whether a day is one of Days.
func (l List) HasDay(day cell.Day) bool {
	_, found := slices.BinarySearch(l.days, day)
	return found
}

// Where returns the rows that pass a test.
func (l List) Where(passes func(*Row) bool) List {
	before := l.filter
	l.filter = passes
	if before != nil {
		l.filter = func(r *Row) bool { return before(r) && passes(r) }
	}
	return l
}

// OnDays returns the rows of the days that pass a test.
func (l List) OnDays(passes func(cell.Day) bool) List {
	l.days = slices.DeleteFunc(slices.Clone(l.days), func(day cell.Day) bool { return !passes(day) })
	return l
}

// On returns the rows of one day.
func (l List) On(day cell.Day) List {
	i, found := slices.BinarySearch(l.days, day)
	if !found {
		return List{}
	}
	l.days = l.days[i : i+1]
	return l
}

// Lacking returns the rows that agree in some parts with no row of another list.
func (l List) Lacking(other List, by Parts) List {
	var found Set
	for _, day := range l.days {
		numbers := map[uint64][]uint32{}
		for r := range l.On(day).All() {
			numbers[r.key(by)] = append(numbers[r.key(by)], r.Number)
		}
		for r := range other.On(day).All() {
			for _, number := range numbers[r.key(by)] {
				found.Add(number)
			}
			delete(numbers, r.key(by))
		}
	}
	return l.Where(func(r *Row) bool { return !found.Has(r.Number) })
}

// Within returns the rows that a cover has.
func (l List) Within(c Cover) List { return l.OnDays(c.HasDay).Where(c.Has) }

// All yields the rows by day. Each is valid until the next.
func (l List) All() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		visit := yield
		if l.filter != nil {
			visit = func(r *Row) bool { return !l.filter(r) || yield(r) }
		}
		for _, day := range l.days {
			for _, set := range l.sets {
				if !set.each(day, visit) {
					return
				}
			}
		}
	}
}

// Count counts the rows.
func (l List) Count() (n int64) {
	for range l.All() {
		n++
	}
	return n
}

// First returns up to n rows.
func (l List) First(n int) (rows []Row) {
	for r := range l.All() {
		rows = append(rows, *r)
		if len(rows) == n {
			break
		}
	}
	return rows
}

// Slice returns the rows from one place in the list up to another, counting from 0.
func (l List) Slice(from, to int64) List {
	var chosen Set
	var place int64
	for r := range l.All() {
		if from <= place && place < to {
			chosen.Add(r.Number)
		}
		place++
	}
	return l.Where(func(r *Row) bool { return chosen.Has(r.Number) })
}

// Any reports whether some row passes a test.
func (l List) Any(passes func(*Row) bool) bool { return l.Where(passes).First(1) != nil }

// identifierSets returns the values of Row.Identifiers that the rows of a day may have.
func (l List) identifierSets(day cell.Day) (found []Parts) {
	for identifiers := range Identifiers + 1 {
		occurs := func(set *rowsByDay) bool {
			return set.days[day] != nil && set.days[day].hasIdentifiers[identifiers]
		}
		if slices.ContainsFunc(l.sets, occurs) {
			found = append(found, identifiers)
		}
	}
	return found
}
