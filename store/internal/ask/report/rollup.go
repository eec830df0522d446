package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file is --rollup. It is the last thing that is done to a relation, so a query needs to know nothing of it.

// rollups holds the categories of each kind of name that is rolled up.
type rollups map[string]*names.Categories

// rename puts categories in place of the names in a total of a log.
func (all rollups) rename(total *totals.Total, log *totals.Log) {
	if len(all) == 0 {
		return
	}
	for place, kind := range log.Kinds {
		if categories := all[kind]; categories != nil {
			total.Names[place] = categories.OrOther(total.Names[place])
		}
	}
}

// categoriesDefiner returns a table or subquery that has the columns name and category for a kind. For a list of names
// it has category_key too.
type categoriesDefiner func(kind string) (string, error)

// categoriesInView is the categoriesDefiner for SQL that is to run in sqlite3.
func categoriesInView(kind string) (string, error) {
	// LIMIT keeps SQLite from merging the view into the join, where it would look a category up for each row.
	// Without the +, sqlite3 3.40 expects so few names that it does not index them.
	return "(SELECT * FROM main.name_categories WHERE +kind = " + sqltext.Quote(kind) + " LIMIT -1)", nil
}

// applyTo returns the query of a relation with categories in place of its names.
func (all rollups) applyTo(query string, r relation, categoriesOf categoriesDefiner) (string, error) {
	isRolledUp := func(kind string) bool { return all[kind] != nil }
	if !slices.ContainsFunc(r.kindsOfRows(), isRolledUp) {
		return query, nil
	}
	var columns []string
	var joins string
	for _, column := range columnsOfView(r) {
		kind := kindInColumn(r, column)
		if !isRolledUp(kind) {
			columns = append(columns, "named."+column)
			continue
		}
		categories, err := categoriesOf(kind)
		if err != nil {
			return "", err
		}
		columns = append(columns, categoryOrOther(kind+"s.category", api.OtherCategory)+" AS "+column)
		joins += fmt.Sprintf("\nLEFT JOIN %s AS %[2]ss ON %[2]ss.name = named.%s", categories, kind, column)
	}
	if joins == "" {
		return query, nil
	}
	selected := strings.Join(columns, ", ")
	if r.shape == listOfNames {
		key := categoryOrOther(r.kinds[0]+"s.category_key", cell.Key(api.OtherCategory))
		selected = "DISTINCT " + columns[0] + ", " + key + " AS key"
	}
	return "SELECT " + selected + "\nFROM (\n" + indented(query) + "\n) AS named" + joins, nil
}

func categoryOrOther(column, other string) string {
	return "coalesce(" + column + ", " + sqltext.Quote(other) + ")"
}

// columnsOfView returns the names of a relation's columns.
func columnsOfView(r relation) (columns []string) {
	// Each column of tally's views has a name that its text shows, which a test holds them to.
	found, _ := sqltext.ResultColumns(viewQuery(r, nil))
	for _, column := range found {
		columns = append(columns, column.Name)
	}
	return columns
}

// kindInColumn returns the kind of name that a relation's column holds, or "".
func kindInColumn(r relation, column string) string {
	for _, kind := range r.kindsOfRows() {
		if log, place := totals.FindKind(kind); log.Columns[place] == column {
			return kind
		}
	}
	return ""
}
