package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file is --by: any report, run once for each group.

// Groupings lists what a report can be grouped by.
func Groupings() (names []string) {
	for _, unit := range calendar.Units {
		names = append(names, string(unit))
	}
	return append(names, "kiosk", "type")
}

// Group is a selection, narrowed to one day, week or the like, or to one name.
type Group struct {
	Label     string
	Selection Selection
}

// groups returns the groups that have rows, in order.
func (s *survey) groups(by string, selection Selection) (groups []Group, err error) {
	selection.By = ""
	if slices.Contains(calendar.Units, calendar.Unit(by)) {
		return s.units(calendar.Unit(by), selection)
	}
	selection.OneOfMany, selection.All = true, false
	names, err := s.namesWithRows(by, selection)
	for _, name := range names {
		*selection.names(by) = []string{name}
		groups = append(groups, Group{name, selection})
	}
	return groups, err
}

// groupsOrBlank returns the groups or, if there is none, one that has no rows and gives the columns.
func (o *Origin) groupsOrBlank() []Group {
	if o.groups != nil {
		return o.groups
	}
	return []Group{{Selection: o.selection.during(calendar.Period{Since: "1000-01-01", Until: "1000-01-01"})}}
}

// single returns the checked statement for a group. See builder for lasting.
func (o *Origin) single(group Group, lasting bool) (string, error) {
	sql, err := o.plan.sql(group.Selection, lasting)
	if err != nil {
		return "", err
	}
	return Statement{SQL: sql, Params: o.plan.params(group.Selection)}.single()
}

// runGroups returns the groups' rows, each behind its label.
func (o *Origin) runGroups() (*db.Result, error) {
	tx, sql := o.plan.survey.tx, ""
	start := func(group Group) (_ *db.Result, err error) {
		// The groups of a kind of name differ only in a parameter, so they share their SQL.
		if sql == "" || group.Selection.names(o.selection.By) == nil {
			sql, err = o.single(group, false)
			if err != nil {
				return nil, tx.Trusted(err)
			}
		}
		return tx.Query(sql, o.plan.params(group.Selection))
	}
	result, err := start(o.groupsOrBlank()[0])
	if err != nil {
		return nil, err
	}
	return &db.Result{Columns: append([]string{o.selection.By}, result.Columns...), Rows: func(yield func([]db.Value, error) bool) {
		for i, group := range o.groups {
			if i > 0 {
				result, err = start(group)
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
func (o *Origin) scriptOfGroups() (string, error) {
	var selects []string
	for _, group := range o.groupsOrBlank() {
		sql, err := o.single(group, true)
		if err != nil {
			return "", err
		}
		sql = fill(sql, o.plan.params(group.Selection))
		selects = append(selects, fmt.Sprintf("SELECT %s AS %s, * FROM (\n%s\n)", sqltext.Quote(group.Label), o.selection.By, sql))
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
