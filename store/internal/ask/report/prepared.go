package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/calendar"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// Prepared is a report with its selection.
type Prepared struct {
	// SQL is the report over the rows, as if it had no groups. Params holds the values of its parameters.
	SQL    string
	Params map[string]db.Value
	Description

	reader    *Reader
	plan      *plan
	selection selection
	// groups are those that have rows, if the selection has By.
	groups []group
	// roundedQuery is the plan's query in the selected unit, which is the same for every group.
	roundedQuery string
	// columns are the names of the query's own, once a comparison has needed them.
	columns []string
}

// isGrouped may be called on nil, which is not.
func (p *Prepared) isGrouped() bool { return p != nil && p.selection.By != "" }

// sql returns the report's SQL for its selection, or for one group of that.
func (p *Prepared) sql(s selection, how definer) (string, error) {
	if s.Compare == "" {
		return p.plan.withRelations(p.roundedQuery, s, sideNow, how)
	}
	c, err := comparisonFor(p.reader.sums, p.plan.logs, s)
	if err != nil {
		return "", err
	}
	var ctes []string
	for _, side := range sidesOf(p.plan.query, s, c) {
		sql, err := p.plan.withRelations(side.query, side.selection, side.name, how)
		if err != nil {
			return "", err
		}
		// Each side has its own period and length.
		sql = fillIn(sql, p.plan.definition.params(side.selection))
		if err := p.learnColumns(sql); err != nil {
			return "", err
		}
		ctes = append(ctes, side.name.table()+" AS MATERIALIZED (\n"+sql+"\n)")
	}
	join := comparedRanking{definition: p.plan.definition, columns: p.columns, unit: distanceUnitNamed(s.DistanceUnit)}
	return "WITH " + strings.Join(ctes, ", ") + "\n" + join.sql(), nil
}

// learnColumns asks SQLite for the columns of some form of the report's query, unless they are known.
func (p *Prepared) learnColumns(sql string) (err error) {
	if p.columns == nil {
		p.columns, err = p.reader.tx.Columns("SELECT * FROM (\n" + sql + "\n)")
	}
	return err
}

// statementOf returns the checked statement for one group.
func (p *Prepared) statementOf(g group, how definer) (Statement, error) {
	sql, err := p.sql(g.selection, how)
	if err != nil {
		return Statement{}, err
	}
	statement := Statement{SQL: sql, Params: p.plan.definition.params(g.selection)}
	statement.SQL, err = statement.checkedSQL()
	return statement, err
}

// groupsOrBlank returns the groups or, if there is none, one that has no rows and gives the columns.
func (p *Prepared) groupsOrBlank() []group {
	if p.groups != nil {
		return p.groups
	}
	const longAgo = "1000-01-01"
	return []group{{selection: p.selection.during(calendar.Period{Since: longAgo, Until: longAgo})}}
}

func (p *Prepared) runGroup(g group) (*api.Result, error) {
	statement, err := p.statementOf(g, p.reader.fromTotals)
	if err != nil {
		return nil, p.reader.tx.Trusted(err)
	}
	return p.reader.tx.Query(statement.SQL, statement.Params)
}

// runGroups returns the rows of all the groups, each behind its label. It runs the first group at once, for the columns
// and for any error in the SQL. Each other runs when its rows are reached.
func (p *Prepared) runGroups() (*api.Result, error) {
	result, err := p.runGroup(p.groupsOrBlank()[0])
	if err != nil {
		return nil, err
	}
	rows := func(yield func([]db.Value, error) bool) {
		for i, g := range p.groups {
			if i > 0 {
				result, err = p.runGroup(g)
			}
			if err != nil {
				yield(nil, db.WithoutRetry(err))
				return
			}
			for row, err := range result.Rows {
				if !yield(append([]db.Value{db.Str(g.label)}, row...), err) {
					return
				}
			}
		}
	}
	return &api.Result{Columns: append([]string{p.selection.By}, result.Columns...), Rows: rows}, nil
}

// scriptOfGroups returns one statement for all the groups.
func (p *Prepared) scriptOfGroups() (string, error) {
	var selects []string
	for _, g := range p.groupsOrBlank() {
		statement, err := p.statementOf(g, overRows{p.reader.resolver})
		if err != nil {
			return "", err
		}
		selects = append(selects, fmt.Sprintf("SELECT %s AS %s, * FROM (\n%s\n)",
			sqltext.Quote(g.label), p.selection.By, fillIn(statement.SQL, statement.Params)))
	}
	script := unionAll(selects)
	if p.groups == nil {
		script += " LIMIT 0"
	}
	return script + ";\n", nil
}

// longestUnion is how many SELECTs are joined in a row. SQLite takes at most 500.
const longestUnion = 200

// unionAll returns a query for the rows of any number of others, in order.
func unionAll(selects []string) string {
	if len(selects) <= longestUnion {
		return strings.Join(selects, "\nUNION ALL\n")
	}
	var nested []string
	for some := range slices.Chunk(selects, longestUnion) {
		nested = append(nested, "SELECT * FROM (\n"+unionAll(some)+"\n)")
	}
	return unionAll(nested)
}
