// Package report turns a report's file and a selection into SQL, and runs it.
// It owns no table, and only reads.
package report

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
)

// Reader answers reports within one transaction, which must not change the logs.
type Reader struct {
	tx *db.Tx
	// naming is nil until a query reads one of tally's relations.
	naming *catalogue.Naming
	// shared holds sums that were made for many groups at once: by what was asked, and then by group.
	shared     map[string]map[totals.Key][]totals.Total
	scratch    map[string]scratch
	titlePairs string
	lastDates  map[*totals.Log]string
	reported   map[calendar.Period][]Reported
}

// NewReader returns a Reader that has read nothing yet.
func NewReader(t *db.Tx) *Reader {
	return &Reader{
		tx: t, shared: map[string]map[totals.Key][]totals.Total{}, scratch: map[string]scratch{},
		lastDates: map[*totals.Log]string{}, reported: map[calendar.Period][]Reported{},
	}
}

// sum returns the totals of the selected rows, under the names that they count as. A key may come more than once.
// Of the query it takes the log, and what to sum by and through.
func (r *Reader) sum(q totals.Query, s Selection) ([]totals.Total, error) {
	var group totals.Key
	place := slices.Index(q.Log.Kinds, s.oneOf)
	if place >= 0 && len(*s.names(s.oneOf)) == 1 {
		group.Names[place], q.By = (*s.names(s.oneOf))[0], q.By|totals.First<<place
		*s.names(s.oneOf) = s.among
	}
	if s.weekday != 0 {
		group.Weekday, q.By = s.weekday, q.By|totals.Weekday
	}
	if group == (totals.Key{}) {
		return r.sumAnew(q, s)
	}

	// The other groups will want the same rows, so those are read once.
	asked := fmt.Sprintf("%s %d %d %v %d %t %q", q.Log.Name, q.By, q.Through, s.period(), place, s.weekday != 0, [][]string{s.Kiosks, s.Flavors, s.Runners, s.Types, s.Pages})
	if r.shared[asked] == nil {
		sums, err := r.sumAnew(q, s)
		if err != nil {
			return nil, err
		}
		r.shared[asked] = map[totals.Key][]totals.Total{}
		for _, total := range sums {
			key := totals.Key{Weekday: total.Weekday * min(s.weekday, 1)}
			if place >= 0 && group.Names[place] != "" {
				key.Names[place] = total.Names[place]
			}
			r.shared[asked][key] = append(r.shared[asked][key], total)
		}
	}
	return r.shared[asked][group], nil
}

func (r *Reader) sumAnew(q totals.Query, s Selection) ([]totals.Total, error) {
	var naming [2]*catalogue.Spellings
	q.Period = s.period()
	for place, kind := range q.Log.Kinds {
		chosen, part := *s.names(kind), totals.First<<place
		// A page's code has no other spellings.
		if isPlain := q.By&part == 0 || kind == "page"; isPlain && chosen == nil && !r.naming.HasRules(kind) {
			continue
		}
		spellings, err := r.naming.Of(kind)
		switch {
		case err != nil:
			return nil, err
		case chosen != nil:
			q.Only[place] = spellings.Counting(chosen)
		case spellings.ExcludesAny():
			q.By |= part
		}
		if q.By&part != 0 {
			naming[place] = spellings
		}
	}
	sums, err := r.naming.Totals.Sum(q)
	for place, spellings := range naming {
		if spellings == nil {
			continue
		}
		for i := range sums {
			sums[i].Names[place] = spellings.CountsAs(sums[i].Names[place])
		}
		sums = slices.DeleteFunc(sums, func(t totals.Total) bool { return t.Names[place] == "" })
	}
	return sums, err
}

// total returns what all of sum's totals come to.
func (r *Reader) total(q totals.Query, s Selection) (all totals.Sums, err error) {
	sums, err := r.sum(q, s)
	for _, total := range sums {
		for i, sum := range total.Sums {
			all[i] += sum
		}
	}
	return all, err
}

// namesWithRows returns the names of a kind that have selected rows.
func (r *Reader) namesWithRows(kind string, s Selection) (map[string]bool, error) {
	log, place := totals.Naming(kind)
	sums, err := r.sum(totals.Query{Log: log, By: totals.First << place}, s)
	names := map[string]bool{}
	for _, total := range sums {
		names[total.Names[place]] = true
	}
	return names, err
}
