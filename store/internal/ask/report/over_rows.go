package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/keep/totals"
	"github.com/tally/tally/store/internal/sqltext"
)

// overRows defines relations as --show-sql prints them: each is the query of its view, with the selected rows in place
// of the totals. It names the logs and the clean_ views as main.name, since a query's own CTE could hide them.
type overRows struct{ resolver *names.Resolver }

func (o overRows) define(r relation, s selection, _ side) (string, error) {
	query, err := o.selected(r, s)
	if err != nil {
		return "", err
	}
	return s.rollups.applyTo(query, r, categoriesInView)
}

// selected returns the query of a relation before any rollup.
func (o overRows) selected(r relation, s selection) (string, error) {
	byName, err := o.nameConditions(r, s)
	if err != nil {
		return "", err
	}
	if r.shape == listOfNames {
		return filtered(viewQuery(r, nil), byName), nil
	}
	selected := append(byName, dateConditions(s)...)
	if r.shape == rowsOfLog {
		return "SELECT * FROM main." + r.name + where(selected), nil
	}
	query := viewQuery(r, selected)
	if notIgnored := names.NotIgnored(s.Ignore); r.shape == wordPairs && notIgnored != "" {
		return filtered(query, []string{notIgnored}), nil
	}
	return query, nil
}

// materialization leaves it to SQLite, which reads the rows only once for a relation that is named twice.
func (overRows) materialization() string { return "" }

// nameConditions returns the conditions by which the selected names narrow a relation.
func (o overRows) nameConditions(r relation, s selection) (conditions []string, err error) {
	for _, kind := range r.kinds {
		chosen := s.names(kind)
		if chosen == nil {
			continue
		}
		spellings, err := o.resolver.Spellings(kind)
		if err != nil {
			return nil, err
		}
		// A view shows a spelling that was typed in by hand as it is, if it differs beyond ASCII.
		shown := append(spellings.CountingAs(chosen), chosen...)
		slices.Sort(shown)
		log, place := totals.FindKind(kind)
		conditions = append(conditions, log.Columns[place]+" IN "+sqltext.List(slices.Compact(shown)))
	}
	return conditions, nil
}

// dateConditions returns the conditions by which the period and the weekday narrow a log's rows.
func dateConditions(s selection) (conditions []string) {
	if period := s.period(); period.IsSet() {
		since, until := period.Bounds()
		conditions = append(conditions, "date BETWEEN "+sqltext.Quote(since)+" AND "+sqltext.Quote(until))
	}
	if s.Weekday != 0 {
		// SQLite's Sunday is 0.
		conditions = append(conditions, fmt.Sprintf("strftime('%%w', date) = '%d'", s.Weekday%len(calendar.Weekdays)))
	}
	return conditions
}

// viewQuery returns the query of a relation's view, made from the rows that meet some conditions.
func viewQuery(r relation, conditions []string) string {
	// The first line is the CREATE VIEW.
	_, body, _ := strings.Cut(migrations.Find(r.name).SQL, "\n")
	var query string
	for line := range strings.Lines(body) {
		line = strings.TrimLeft(line, " ")
		if !strings.HasPrefix(line, "--") {
			query += line
		}
	}
	if r.madeFrom.name == "" {
		return query
	}
	rows := "main." + r.madeFrom.rows
	if len(conditions) > 0 {
		rows = "(SELECT * FROM " + rows + " WHERE " + strings.Join(conditions, " AND ") + ")"
	}
	return strings.Replace(query, r.madeFrom.name, rows, 1)
}

// filtered returns a query for those rows of another that meet some conditions.
func filtered(query string, conditions []string) string {
	if len(conditions) == 0 {
		return query
	}
	return "SELECT * FROM (\n" + indented(query) + "\n)" + where(conditions)
}

// where returns a WHERE clause on a line of its own, or nothing if there are no conditions.
func where(conditions []string) string {
	if len(conditions) == 0 {
		return ""
	}
	return "\nWHERE " + strings.Join(conditions, " AND ")
}

// indented indents SQL that has no line break within a string.
func indented(sql string) string { return "  " + strings.ReplaceAll(sql, "\n", "\n  ") }
