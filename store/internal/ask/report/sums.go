package report

import (
	"fmt"
	"slices"
	"unique"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
)

// summer sums the selected rows of a log, with the rules for names applied. Its methods take a totals.Query that
// names the log, the columns to group by and the last measure to sum. They fill in the rest from the selection.
type summer struct {
	resolver *names.Resolver
	// byGroup holds the sums that were made for many groups at once.
	byGroup   map[sumsKey]map[totals.Key][]totals.Total
	lastDates map[*totals.Log]string
	hasRows   map[logPeriod]bool
	excluded  map[*names.Spellings][]string
	// spelt holds what spellOut has returned.
	spelt map[listID]unique.Handle[string]
}

// subject is what a question wants to know of its rows.
type subject int

const (
	askSums subject = iota
	askOrders
	askBests
)

// question is a totals.Query, or one for the orders or the bests among its rows.
type question struct {
	totals.Query
	asksFor subject
	// withExcluded counts the rows of the excluded names too, in each column that is neither selected nor summed by.
	withExcluded bool
}

// sumsKey is what the sums of all the groups of a report have in common.
type sumsKey struct {
	log          *totals.Log
	by           totals.Parts
	through      totals.Measure
	period       calendar.Period
	asksFor      subject
	withExcluded bool
	// chosen spells out the selected names in each of the log's Columns.
	chosen   [2]unique.Handle[string]
	grouping grouping
}

// grouping says what tells the groups apart.
type grouping struct {
	byWeekday bool
	// byName is set if it is the name in one of the log's Columns, and column is then its place.
	byName bool
	column int
	// categories is set if it is the category of that name.
	categories *names.Categories
}

// keyOf returns those parts of a total's key that say which group it belongs to.
func (g grouping) keyOf(total totals.Key) (group totals.Key) {
	if g.byWeekday {
		group.Weekday = total.Weekday
	}
	if g.byName {
		group.Names[g.column] = total.Names[g.column]
	}
	if g.categories != nil {
		group.Names[g.column] = g.categories.OrOther(total.Names[g.column])
	}
	return group
}

// split returns the totals of each group. Those of one mostly stand together, and are then not copied.
func (g grouping) split(sums []totals.Total) map[totals.Key][]totals.Total {
	groups := map[totals.Key][]totals.Total{}
	for len(sums) > 0 {
		key := g.keyOf(sums[0].Key)
		end := 1
		for end < len(sums) && g.keyOf(sums[end].Key) == key {
			end++
		}
		if earlier := groups[key]; earlier != nil {
			groups[key] = append(earlier, sums[:end]...)
		} else {
			groups[key] = slices.Clip(sums[:end])
		}
		sums = sums[end:]
	}
	return groups
}

func newSummer(resolver *names.Resolver) *summer {
	return &summer{
		resolver:  resolver,
		byGroup:   map[sumsKey]map[totals.Key][]totals.Total{},
		lastDates: map[*totals.Log]string{},
		hasRows:   map[logPeriod]bool{},
		excluded:  map[*names.Spellings][]string{},
		spelt:     map[listID]unique.Handle[string]{},
	}
}

// sum returns the totals of the selected rows, under the names that they count as. A key may come more than once. The
// caller must not change the result.
func (m *summer) sum(q totals.Query, s selection) ([]totals.Total, error) {
	return m.ask(question{Query: q}, s)
}

func (m *summer) ask(q question, s selection) ([]totals.Total, error) {
	// If the selection is one group, it is widened to them all, since the others will ask the same.
	var g grouping
	var group totals.Key
	kind := s.siblings.kind
	if column := slices.Index(q.Log.Kinds, kind); column >= 0 && s.names(kind) != nil {
		g.byName = true
		g.column = column
		g.categories = s.rollups[kind]
		group.Names[column] = s.label
		q.By |= totals.PartOf(column)
		s = s.withNames(kind, s.siblings.names)
	}
	if s.Weekday != 0 {
		g.byWeekday = true
		group.Weekday = s.Weekday
		q.By |= totals.Weekday
	}
	// Only the sums of a period are not kept, since each day's may be many and is asked for once. Orders always are:
	// the notes ask for them too, and they may have to be counted from the rows.
	isKept := kind != "" || g.byWeekday || !s.period().IsSet() || q.asksFor == askOrders
	if !isKept {
		return m.sumAnew(q, s)
	}
	groups, err := m.sumGroups(q, s, g)
	return groups[group], err
}

// sumGroups returns the totals of each group. It reads them only once.
func (m *summer) sumGroups(q question, s selection, g grouping) (map[totals.Key][]totals.Total, error) {
	asked := sumsKey{
		asksFor:      q.asksFor,
		withExcluded: q.withExcluded,
		log:          q.Log,
		by:           q.By,
		through:      q.Through,
		period:       s.period(),
		grouping:     g,
	}
	for column, kind := range q.Log.Kinds {
		asked.chosen[column] = m.spellOut(s.names(kind))
	}
	if groups := m.byGroup[asked]; groups != nil {
		return groups, nil
	}
	sums, err := m.sumAnew(q, s)
	if err != nil {
		return nil, err
	}
	groups := g.split(sums)
	m.byGroup[asked] = groups
	return groups, nil
}

// spellOut returns a value that is equal for equal lists of names. It reads a list only once, however many groups
// have it.
func (m *summer) spellOut(names []string) unique.Handle[string] {
	id := idOf(names)
	if _, known := m.spelt[id]; !known {
		m.spelt[id] = unique.Make(fmt.Sprintf("%#v", names))
	}
	return m.spelt[id]
}

// sumAnew is sum for the selected names and period, on any weekday.
func (m *summer) sumAnew(asked question, s selection) ([]totals.Total, error) {
	if asked.asksFor == askOrders {
		return m.countOrders(asked.By, s)
	}
	if asked.asksFor == askBests {
		return m.findBests(asked.By, s)
	}
	q := asked.Query
	q.Period = s.period()
	// renamed holds the spellings of each column whose names must be replaced with what they count as, and excluded
	// those that must be left out of a column that the totals do not show.
	var renamed [2]*names.Spellings
	var excluded [2][]string
	for column, kind := range q.Log.Kinds {
		isShown := q.By&totals.PartOf(column) != 0
		chosen := s.names(kind)
		// A page's code has no other spellings.
		showsSpellings := isShown && kind != "page"
		if !showsSpellings && chosen == nil && !m.resolver.HasRules(kind) {
			continue
		}
		spellings, err := m.resolver.Spellings(kind)
		if err != nil {
			return nil, err
		}
		if chosen != nil {
			q.Only[column] = spellings.CountingAs(chosen)
		}
		if isShown {
			renamed[column] = spellings
		} else if chosen == nil && !asked.withExcluded {
			excluded[column] = m.excludedAmong(spellings)
		}
	}
	sums, err := m.sumWithout(q, excluded)
	for column, spellings := range renamed {
		if spellings != nil {
			sums = applyRules(sums, column, spellings)
		}
	}
	return sums, err
}

// excludedAmong returns the spellings that have rows and are excluded, or nil.
func (m *summer) excludedAmong(spellings *names.Spellings) []string {
	texts, known := m.excluded[spellings]
	if known {
		return texts
	}
	for _, spelling := range spellings.All {
		if spelling.CountsAs == "" && spelling.Rows > 0 {
			texts = append(texts, spelling.Text)
		}
	}
	m.excluded[spellings] = texts
	return texts
}

// sumWithout sums all the rows of a query, and takes away those that have an excluded spelling in either column. Those
// are few, so this is quicker than to sum each name apart.
func (m *summer) sumWithout(q totals.Query, excluded [2][]string) ([]totals.Total, error) {
	column := slices.IndexFunc(excluded[:], func(texts []string) bool { return texts != nil })
	if column < 0 {
		return m.resolver.Totals.Sum(q)
	}
	unwanted := q
	unwanted.Only[column] = excluded[column]
	excluded[column] = nil
	all, err := m.sumWithout(q, excluded)
	if err != nil {
		return nil, err
	}
	some, err := m.sumWithout(unwanted, excluded)
	if err != nil {
		return nil, err
	}
	return totals.Subtract(all, some)
}

// applyRules gives totals the names that those in one column count as, and drops those that are excluded.
func applyRules(sums []totals.Total, column int, spellings *names.Spellings) []totals.Total {
	for i := range sums {
		sums[i].Names[column] = spellings.CountsAs(sums[i].Names[column])
	}
	return slices.DeleteFunc(sums, func(t totals.Total) bool { return t.Names[column] == "" })
}

// total returns what all of sum's totals come to.
func (m *summer) total(q totals.Query, s selection) (totals.Sums, error) {
	return addedUp(m.sum(q, s))
}

// totalWithExcluded is total, as it would be if no name were excluded.
func (m *summer) totalWithExcluded(q totals.Query, s selection) (totals.Sums, error) {
	return addedUp(m.ask(question{Query: q, withExcluded: true}, s))
}

func addedUp(sums []totals.Total, err error) (all totals.Sums, _ error) {
	for _, total := range sums {
		for measure, sum := range total.Sums {
			all[measure] += sum
		}
	}
	return all, err
}

// namesWithRows returns the names of a kind that have selected rows.
func (m *summer) namesWithRows(kind string, s selection) (map[string]bool, error) {
	log, column := totals.FindKind(kind)
	sums, err := m.sum(totals.Query{Log: log, By: totals.PartOf(column)}, s)
	found := map[string]bool{}
	for _, total := range sums {
		found[total.Names[column]] = true
	}
	return found, err
}

type logPeriod struct {
	log    *totals.Log
	period calendar.Period
}

// hasRowsIn reports whether any of some logs has a row in a period, whatever its names.
func (m *summer) hasRowsIn(logs []*totals.Log, period calendar.Period) (bool, error) {
	for _, log := range logs {
		key := logPeriod{log, period}
		if _, known := m.hasRows[key]; !known {
			sums, err := m.resolver.Totals.Sum(totals.Query{Log: log, Period: period})
			if err != nil {
				return false, err
			}
			m.hasRows[key] = len(sums) > 0
		}
		if m.hasRows[key] {
			return true, nil
		}
	}
	return false, nil
}

// lastDate returns the last date of any row of a log, or "". A date after today is taken for a slip.
func (m *summer) lastDate(log *totals.Log, today string) (string, error) {
	if last, known := m.lastDates[log]; known {
		return last, nil
	}
	days, err := m.resolver.Totals.Sum(totals.Query{Log: log, By: totals.Date, Period: calendar.Period{Until: today}})
	if err != nil {
		return "", err
	}
	last := ""
	for _, day := range days {
		last = max(last, day.Date)
	}
	m.lastDates[log] = last
	return last, nil
}
