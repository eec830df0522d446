package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/keep/catalogue"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// This file defines the relations over the views, as --show-sql prints them. Such SQL stays right
// whatever is loaded later. It names each view as main.view, since a query's own CTE could hide it.

// overViews returns the query of a relation.
func (p *plan) overViews(r relation, s Selection) (string, error) {
	conditions, err := p.conditions(r, s)
	switch {
	case r.log == nil:
		return listOverViews(r.kinds[0], conditions), err
	case r.isView():
		return "SELECT * FROM main." + r.name + where(conditions), err
	case r.isBigrams():
		visited := "SELECT page_code, sum(views) AS views FROM main.clean_visits" + where(conditions) + " GROUP BY page_code"
		return "SELECT first, second, times * views AS count\nFROM (" + visited + ")\nJOIN main.tally_pairs USING (page_code)" +
			where([]string{"views > 0", catalogue.Sparing(s.Ignore)}), err
	case r.isHours():
		conditions = append(conditions, "date NOT NULL AND time GLOB '[0-9]*'")
	}
	var columns []string
	for _, c := range r.columns {
		if c.sql != c.name {
			c.sql += " AS " + c.name
		}
		columns = append(columns, c.sql)
	}
	return "SELECT " + strings.Join(columns, ", ") + "\nFROM main.clean_" + r.log.Name + where(conditions), err
}

func listOverViews(kind string, conditions []string) string {
	log, _ := totals.Naming(kind)
	isListed := fmt.Sprintf("name IN (SELECT %s FROM main.%s)", kind, log.Name)
	if kind == "flavor" {
		isListed = "listed"
	}
	return "SELECT DISTINCT counts_as AS " + kind + ", key\nFROM main.tally_spellings" +
		where(append([]string{"kind = '" + kind + "'", "key NOT NULL", isListed}, conditions...))
}

// conditions returns those by which a selection narrows a relation.
func (p *plan) conditions(r relation, s Selection) (conditions []string, err error) {
	for _, kind := range r.kinds {
		names := *s.names(kind)
		if names == nil {
			continue
		}
		spellings, err := p.naming.Of(kind)
		if err != nil {
			return nil, err
		}
		// A view shows a spelling that was typed in by hand as it is, if it differs beyond ASCII.
		names = slices.Compact(slices.Sorted(slices.Values(append(spellings.Counting(names), names...))))
		log, place := totals.Naming(kind)
		conditions = append(conditions, log.Columns[place]+" IN "+sqltext.List(names))
	}
	if r.log == nil {
		if p.needsSale(r, s) {
			conditions = append(conditions, hasSale)
		}
		return conditions, nil
	}
	if since, until := s.period().Bounds(); s.period().IsSet() {
		conditions = append(conditions, "date BETWEEN "+sqltext.Quote(since)+" AND "+sqltext.Quote(until))
	}
	if s.weekday != 0 {
		conditions = append(conditions, fmt.Sprint(weekdayOfDate, " = ", s.weekday))
	}
	return conditions, nil
}

const hasSale = "EXISTS (SELECT 1 FROM selected_sales)"

// needsSale reports whether a relation is empty unless hasSale: a period without a sale has no ranking of flavors.
func (p *plan) needsSale(r relation, s Selection) bool {
	return r.catalogue == "flavors" && s.period().IsSet() && p.read[0].name == "selected_sales"
}

// where returns a WHERE clause for those of some conditions that are not empty, or nothing.
func where(conditions []string) string {
	conditions = slices.DeleteFunc(slices.Clone(conditions), func(c string) bool { return c == "" })
	if len(conditions) == 0 {
		return ""
	}
	return "\nWHERE " + strings.Join(conditions, " AND ")
}
