package report

import (
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
	"github.com/tally/tally/store/problem"
)

// Statement is one SQL statement that only reads, with a value for each :name in it.
type Statement struct {
	SQL    string
	Params map[string]db.Value
	// origin is set if Prepare made the statement.
	origin *origin
}

// origin is the report that a statement was made from. The Reader that made it can run it in a quicker way than its SQL, or in groups.
type origin struct {
	plan      *plan
	selection Selection
	// sql is the statement's, unless the caller has changed that.
	sql    string
	groups []Group
}

func (o *origin) isGrouped() bool { return o != nil && o.selection.By != "" }

// Needs returns the names of the statement's parameters.
func (s Statement) Needs() []string { return sqltext.Parameters(s.SQL) }

// Script returns the statement with its parameters filled in, for the sqlite3 shell.
func (s Statement) Script() (string, error) {
	if s.origin.isGrouped() {
		return s.origin.scriptOfGroups()
	}
	sql, err := s.single()
	return fill(sql, s.Params) + ";\n", err
}

// fill puts literals in place of the parameters that have a value.
func fill(sql string, params map[string]db.Value) string {
	return sqltext.Fill(sql, func(name string) string {
		if value, ok := params[name]; ok {
			return db.Literal(value)
		}
		return ":" + name
	})
}

// single returns the SQL without its semicolon, if it is one statement that has all its values.
func (s Statement) single() (string, error) {
	sql, more := sqltext.First(strings.TrimPrefix(s.SQL, "\ufeff"))
	if more || strings.ContainsRune(sql, 0) {
		return "", problem.Fail(nil, problem.Problem{Cause: "the SQL holds more than one statement", Hint: "a report is one SELECT; join several with UNION ALL"})
	}
	if sql == "" {
		return "", problem.BadOption("the SQL holds no statement", "")
	}
	for _, name := range sqltext.Parameters(sql) {
		if _, ok := s.Params[name]; !ok {
			return "", problem.Fail(problem.ErrBadOption, problem.Problem{
				Cause: "the SQL needs a value for :" + name, Remedies: []problem.Remedy{problem.WithFlag("give it with", "param", name+"=VALUE")},
			})
		}
	}
	return sql, nil
}

// Query runs a statement. One that would write, attach or change a setting is refused.
func (r *Reader) Query(s Statement) (_ *db.Result, err error) {
	if s.origin.isGrouped() {
		return s.origin.runGroups()
	}
	if o := s.origin; o != nil && o.plan.Reader == r && o.sql == s.SQL {
		if s.SQL, err = o.plan.sql(o.selection, quick); err != nil {
			return nil, r.tx.Trusted(err)
		}
	}
	sql, err := s.single()
	if err != nil {
		return nil, err
	}
	return r.tx.Query(sql, s.Params)
}

// statement returns the checked statement for a selection that has no groups.
func (p *plan) statement(s Selection, f form) (statement Statement, err error) {
	statement.Params = p.definition.params(s)
	if statement.SQL, err = p.sql(s, f); err == nil {
		statement.SQL, err = statement.single()
	}
	return statement, err
}

func (p *plan) run(s Selection) (*db.Result, error) {
	statement, err := p.statement(s, quick)
	if err != nil {
		return nil, p.tx.Trusted(err)
	}
	return p.tx.Query(statement.SQL, statement.Params)
}
