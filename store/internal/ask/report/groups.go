package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file is --by: any report, run once for each group.

// Groupings lists what a report can be grouped by.
func Groupings() (names []string) {
	for _, unit := range calendar.Units {
		names = append(names, string(unit))
	}
	return append(append(names, "weekday"), kinds...)
}

func isUnit(by string) bool { return slices.Contains(calendar.Units, calendar.Unit(by)) }

// Group is one day, week, kiosk or the like.
type Group struct {
	Label string
	// Selection is the one that was given, narrowed to the group.
	Selection Selection
}

// Groups returns the groups that a report has rows for, in order. by is one of Groupings.
func (r *Reader) Groups(d Definition, s Selection, by string) ([]Group, error) {
	grouped := s
	grouped.By = by
	p, grouped, err := r.plan(d, grouped, &Report{})
	if err != nil {
		return nil, err
	}
	if grouped.By == "" {
		return nil, d.refuse("by " + by)
	}
	groups, err := p.groups(grouped)
	for i, group := range groups {
		// What this report has no use for may be of use to another on the group's page.
		narrowed := s.during(group.Selection.period())
		if !isUnit(by) {
			narrowed = s
		}
		if slices.Contains(kinds, by) {
			*narrowed.names(by), narrowed.Names = []string{group.Label}, nil
		}
		narrowed.weekday, narrowed.oneOf, narrowed.among = group.Selection.weekday, group.Selection.oneOf, group.Selection.among
		groups[i].Selection = narrowed
	}
	return groups, err
}

// groups returns the groups of a selection that have rows, in order.
func (p *plan) groups(s Selection) ([]Group, error) {
	by := s.By
	s.By = ""
	if slices.Contains(kinds, by) {
		return p.groupsOfNames(by, s)
	}
	part := map[string]totals.Parts{"weekday": totals.Weekday, "day": totals.Date, "week": totals.Date}[by]
	var keys []totals.Key
	for _, log := range logsOf(p.read) {
		sums, err := p.sum(totals.Query{Log: log, By: cmp.Or(part, totals.Month)}, s)
		if err != nil {
			return nil, err
		}
		for _, total := range sums {
			keys = append(keys, totals.Key{Date: total.Date, Weekday: total.Weekday})
		}
	}
	slices.SortFunc(keys, func(a, b totals.Key) int { return cmp.Or(strings.Compare(a.Date, b.Date), a.Weekday-b.Weekday) })
	var groups []Group
	for _, key := range keys {
		group := Group{Selection: s}
		if by == "weekday" {
			group.Label, group.Selection.weekday = calendar.Weekdays[key.Weekday-1], key.Weekday
		} else {
			// A month stands for its first day.
			period, label := calendar.Unit(by).Around((key.Date + "-01")[:len(time.DateOnly)])
			group = Group{label, s.during(period.Within(s.period()))}
		}
		if len(groups) == 0 || group.Label != groups[len(groups)-1].Label {
			groups = append(groups, group)
		}
	}
	return groups, nil
}

// groupsOfNames returns a group for each name of a kind that has rows in the period, or in the one that it is compared with.
func (p *plan) groupsOfNames(kind string, s Selection) (groups []Group, err error) {
	names, err := p.namesWithRows(kind, s)
	if err != nil {
		return nil, err
	}
	if s.Compare != "" {
		c, err := p.comparison(logsOf(p.read), s)
		if err != nil {
			return nil, err
		}
		earlier, err := p.namesWithRows(kind, s.during(c.Before))
		if err != nil {
			return nil, err
		}
		maps.Copy(names, earlier)
	}
	s.oneOf, s.among = kind, *s.names(kind)
	for _, name := range catalogue.Sorted(kind, maps.Keys(names)) {
		*s.names(kind) = []string{name}
		groups = append(groups, Group{name, s})
	}
	return groups, nil
}

// groupsOrBlank returns the groups or, if there is none, one that has no rows and gives the columns.
func (o *origin) groupsOrBlank() []Group {
	if o.groups != nil {
		return o.groups
	}
	return []Group{{Selection: o.selection.during(calendar.Period{Since: "1000-01-01", Until: "1000-01-01"})}}
}

// runGroups returns the groups' rows, each behind its label.
func (o *origin) runGroups() (*db.Result, error) {
	result, err := o.plan.run(o.groupsOrBlank()[0].Selection)
	if err != nil {
		return nil, err
	}
	return &db.Result{Columns: append([]string{o.selection.By}, result.Columns...), Rows: func(yield func([]db.Value, error) bool) {
		for i, group := range o.groups {
			if i > 0 {
				result, err = o.plan.run(group.Selection)
			}
			if err != nil {
				yield(nil, db.Final(err))
				return
			}
			for row, err := range result.Rows {
				if !yield(append([]db.Value{db.Str(group.Label)}, row...), err) {
					return
				}
			}
		}
	}}, nil
}

// scriptOfGroups returns one statement for all the groups.
func (o *origin) scriptOfGroups() (string, error) {
	var selects []string
	for _, group := range o.groupsOrBlank() {
		statement, err := o.plan.statement(group.Selection, lasting)
		if err != nil {
			return "", err
		}
		selects = append(selects, fmt.Sprintf("SELECT %s AS %s, * FROM (\n%s\n)", sqltext.Quote(group.Label), o.selection.By, fill(statement.SQL, statement.Params)))
	}
	limit := ""
	if o.groups == nil {
		limit = " LIMIT 0"
	}
	// SQLite takes at most 500 SELECTs in a row.
	const most = 200
	for len(selects) > most {
		var nested []string
		for some := range slices.Chunk(selects, most) {
			nested = append(nested, "SELECT * FROM (\n"+strings.Join(some, "\nUNION ALL\n")+"\n)")
		}
		selects = nested
	}
	return strings.Join(selects, "\nUNION ALL\n") + limit + ";\n", nil
}
