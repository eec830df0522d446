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

// grouping is a report that is run for each of its groups.
type grouping struct {
	plan   *plan
	by     string
	groups []Group
	// whole is a selection that has no rows if there are no groups. It gives the columns.
	whole Selection
}

// run returns the groups' rows, each behind its label.
func (g *grouping) run() (*db.Result, error) {
	first, err := g.start(0, "")
	if err != nil {
		return nil, err
	}
	return &db.Result{Columns: append([]string{g.by}, first.Columns...), Rows: func(yield func([]db.Value, error) bool) {
		result := first
		for i, group := range g.groups {
			if i > 0 {
				result, err = g.start(i, result.sql)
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

type started struct {
	*db.Result
	sql string
}

// start runs one group. The groups of a name differ only in a parameter, so they share the last one's SQL.
func (g *grouping) start(i int, last string) (started, error) {
	selection := g.whole
	if i < len(g.groups) {
		selection = g.groups[i].Selection
	}
	sql := last
	if sql == "" || selection.names(g.by) == nil {
		statement, err := g.plan.statement(selection)
		if err != nil {
			return started{}, err
		}
		sql, err = statement.single()
		if err != nil {
			return started{}, err
		}
	}
	result, err := g.plan.survey.tx.Query(sql, g.plan.params(selection))
	return started{result, sql}, err
}

// script returns one statement for all the groups.
func (g *grouping) script() (string, error) {
	groups, limit := g.groups, ""
	if groups == nil {
		groups, limit = []Group{{Selection: g.whole}}, " LIMIT 0"
	}
	var selects []string
	for _, group := range groups {
		// The script must not rest on temporary tables.
		group.Selection.OneOfMany = false
		statement, err := g.plan.statement(group.Selection)
		if err != nil {
			return "", err
		}
		sql, err := statement.single()
		if err != nil {
			return "", err
		}
		selects = append(selects, fmt.Sprintf("SELECT %s AS %s, * FROM (\n%s\n)", sqltext.Quote(group.Label), g.by, statement.fill(sql)))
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
